import { call } from "../api.js";
import { byId, copyable, fill, muted, notice, onClick } from "../parts/controls.js";
import { listing } from "../parts/tables.js";
import { keepAsking } from "../parts/timing.js";
import { tokenColumns } from "../parts/tokens.js";

/** @import { Token } from "../types.js" */

const showTokens = listing("tokens", tokenColumns(refresh), { nothing: "No browser is paired yet." });
/** @type {{expires: number, known: number[]} | undefined} The code on show, and the tokens from before it. */
let waiting;

/** @returns {Promise<number[]>} The ids of the person's own tokens. */
async function refresh() {
  /** @type {Token[]} */
  const tokens = await call("GET", "/tokens");
  const own = tokens.filter(({ person }) => person === byId("tokens").dataset.person);
  showTokens(own);
  return own.map(({ id }) => id);
}

byId("address").append(copyable(byId("address").dataset.address ?? "", "server address"));

onClick("new-code", async () => {
  const known = await refresh();
  const { code, expires_in } = await call("POST", "/pairing-codes");
  waiting = { expires: Date.now() + 1000 * expires_in, known };
  fill("code", copyable(code, "pairing code"), muted(`It works once, within ${expires_in / 60} minutes.`));
  byId("new-code").textContent = "Show a new code";
});

keepAsking(async () => {
  const ids = await refresh();
  const paired = ids.some((id) => waiting && !waiting.known.includes(id));
  if (paired || (waiting && Date.now() > waiting.expires)) {
    const message = paired
      ? "Paired. Start a post on X, Bluesky or Mastodon to see its score."
      : "That code has expired.";
    fill("code", notice(paired ? "done" : "", message));
    waiting = undefined;
  }
  return 1500;
});
