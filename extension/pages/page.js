// What the popup and the settings page share.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (node instanceof kind) return node;
  throw new Error(`The page has no ${kind.name} #${id}.`);
}

/**
 * Runs `action` at once, so that it still counts as the user's gesture, and shows in `alert` why it failed.
 * @param {Element | null} alert
 * @param {() => Promise<unknown>} action
 */
export async function attempt(alert, action) {
  alert?.replaceChildren();
  try {
    await action();
  } catch (error) {
    alert?.replaceChildren(/** @type {Error} */ (error).message);
  }
}

/** @type {Record<string, string>} */
const NETWORK_NAMES = { x: "X", bluesky: "Bluesky", mastodon: "Mastodon" };

/** @param {import("../shared/server.js").Account} account */
export function accountName({ author, made_up }) {
  const [network, handle] = author.split(":");
  return `@${handle} on ${NETWORK_NAMES[network]}${made_up ? " (made up)" : ""}`;
}
