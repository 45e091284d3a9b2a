// Addresses as people type or paste them.

const LOOPBACK = /^(127\.0\.0\.1|localhost)(:|\/|$)/i;

/**
 * The origin of a Draftcast server, from its address or any link to one of its pages.
 * @param {string} typed
 */
export function serverAddress(typed) {
  const url = parsed(typed, LOOPBACK.test(typed.trim()) ? "http" : "https");
  if (url?.protocol === "https:" || (url?.protocol === "http:" && LOOPBACK.test(url.host))) return url.origin;
  if (url?.protocol === "http:") {
    throw new Error("Plain http would expose your drafts. Use an https address, or 127.0.0.1 for this computer.");
  }
  throw new Error("That is not a web address. Copy it from the browser tab that shows Draftcast's dashboard.");
}

/**
 * A Mastodon server's host, from its name, a link to it, or an account such as `@name@example.social`.
 * @param {string} typed
 */
export function mastodonHost(typed) {
  const host = parsed(typed.trim().replace(/^@?[\w.-]+@/, ""), "https")?.hostname ?? "";
  if (/^[a-z0-9-]+(\.[a-z0-9-]+)+$/.test(host)) return host;
  throw new Error("Give the server's name as it stands in the address bar, such as mastodon.social.");
}

/**
 * The match pattern for every page of an https host.
 * @param {string} host
 */
export function pagesOf(host) {
  return `https://${host}/*`;
}

/**
 * @param {string} typed
 * @param {string} scheme For an address typed without one.
 */
function parsed(typed, scheme) {
  const address = typed.includes("://") ? typed.trim() : `${scheme}://${typed.trim()}`;
  return URL.canParse(address) && !/[\s*]/.test(address) ? new URL(address) : null;
}
