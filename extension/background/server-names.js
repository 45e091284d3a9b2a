// A Mastodon account at social.example.com may be called @ann@example.com. Its archive knows only the first name,
// and Draftcast learns that the two are one only when the account is connected.

import { whoAmI } from "../shared/server.js";

const FRESH_FOR = 60_000; // milliseconds

/** @type {{at: number, names: Set<string>} | undefined} */
let stored;

/**
 * The request, with its account under the name that Draftcast has it by.
 * @param {object | undefined} body
 * @param {string | undefined} page The address of the page that asks.
 */
export async function underStoredName(body, page) {
  const written = JSON.stringify(body ?? null);
  const [, author, name] = written.match(/"author":"((mastodon:[^@"]+)@[^"]+)"/) ?? [];
  const atServer = author && page && `${name}@${new URL(page).host}`;
  if (!atServer || atServer === author) return body;
  if (!stored || Date.now() - stored.at > FRESH_FOR) {
    const { authors } = await whoAmI();
    stored = { at: Date.now(), names: new Set(authors.filter(({ posts }) => posts).map((each) => each.author)) };
  }
  if (stored.names.has(author) || !stored.names.has(atServer)) return body;
  return JSON.parse(written, (key, value) => (key === "author" && value === author ? atServer : value));
}
