// Every request to the Draftcast server. Runs in the background and on the extension's pages, never in a site's page.

import { readPairing, writePairing } from "./pairing.js";

/** @import { Ask } from "../panel/types.js" */

/** @typedef {{author: string, basis: "personal" | "pooled", posts: number, made_up: boolean}} Account */

// Milliseconds. The server has its own, shorter limit for a language model.
const TIME_LIMIT = 15_000;
const REWRITING_LIMIT = 290_000;

export class ServerError extends Error {
  /**
   * @param {"offline" | "unpaired" | "forbidden" | "refused" | "busy"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Trades a one-time code for a token.
 * @param {string} address
 * @param {string} code
 */
export async function pair(address, code) {
  const browser = location.protocol === "moz-extension:" ? "Firefox" : "Chrome or Edge";
  const { token } = await request(address, "pair", { code, label: `Extension in ${browser}` });
  if (typeof token !== "string") throw notDraftcast(address);
  await writePairing({ address, token });
}

/** Forgets the token, and has the server revoke it. False where the server could not be told. */
export async function unpair() {
  const pairing = await readPairing();
  await writePairing(undefined);
  if (!pairing) return true;
  return request(pairing.address, "unpair", {}, pairing.token).then(
    () => true,
    (/** @type {ServerError} */ { code }) => code === "unpaired",
  );
}

/** @returns {Promise<{name: string, authors: Account[]}>} */
export function whoAmI() {
  return pairedRequest("me");
}

/**
 * An account that the token does not reach is scored as nobody's, with a note that says so.
 * @type {Ask}
 */
export async function ask(route, body) {
  try {
    return await pairedRequest(route, body);
  } catch (error) {
    if (!(error instanceof ServerError && error.code === "forbidden")) throw error;
    const anonymous = JSON.parse(JSON.stringify(body, (key, value) => (key === "author" ? undefined : value)));
    const answer = await pairedRequest(route, anonymous);
    const message = "This account is not among yours on the server. Import its posts there for a personal score.";
    return { ...answer, notes: [{ code: "no_history", message }] };
  }
}

/**
 * @param {string} route
 * @param {object} [body]
 */
async function pairedRequest(route, body) {
  const pairing = await readPairing();
  if (!pairing) throw new ServerError("unpaired", "Pair this browser with your Draftcast server to see scores.");
  return request(pairing.address, route, body, pairing.token);
}

/**
 * @param {string} address
 * @param {string} route
 * @param {object} [body]
 * @param {string} [token]
 */
async function request(address, route, body, token) {
  const response = await fetch(`${address}/api/v1/${route}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    credentials: "omit", // the dashboard's session must not stand in for the token
    redirect: "error", // a draft goes to the paired server and nowhere else
    signal: AbortSignal.timeout(route === "rewrites" ? REWRITING_LIMIT : TIME_LIMIT),
  }).catch(() => {
    const message = `The Draftcast server at ${address} is not answering. Start it, or check its address.`;
    throw new ServerError("offline", message);
  });
  const answer = await response.json().catch(() => null);
  if (response.status === 204 || (response.ok && answer)) return answer;
  if (typeof answer?.message !== "string") throw notDraftcast(address);
  if (response.status === 401 && token) {
    throw new ServerError("unpaired", "The server no longer accepts this browser. Pair it again.");
  }
  if (response.status === 403) throw new ServerError("forbidden", answer.message);
  throw new ServerError(response.status === 429 || response.status >= 500 ? "busy" : "refused", answer.message);
}

/** @param {string} address */
function notDraftcast(address) {
  return new ServerError(
    "offline",
    `The answer from ${address} is not Draftcast's. Check that its server is running there.`,
  );
}
