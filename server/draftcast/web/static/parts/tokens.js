import { call } from "../api.js";
import { relative } from "../words.js";
import { action, confirmed } from "./controls.js";

/** @import { Token } from "../types.js" */
/** @import { Column } from "./tables.js" */

/** @type {(token: Token) => string} */
export function holderOf({ person, author, made_by }) {
  const script = author ? `A script for ${author}` : "An admin’s script";
  return person ?? (made_by ? `${script}, made by ${made_by}` : script);
}

/**
 * @param {() => Promise<unknown>} refresh
 * @returns {Column<Token>[]} The name, the time, and a way to revoke.
 */
export function tokenColumns(refresh) {
  const name = (/** @type {Token} */ token) => token.label || `Token ${token.id}`;
  const revoke = (/** @type {Token} */ token) => async () => {
    if (!(await confirmed(`Revoke ${name(token)}?`, "It stops getting scores at once.", "Revoke"))) return;
    await call("DELETE", `/tokens/${token.id}`);
    await refresh();
    return `${name(token)} is revoked.`;
  };
  return [
    ["Name", "main", name],
    ["Added", "brief", (token) => relative(token.created_at)],
    [
      "Actions",
      "controls",
      (token) => action("Revoke", `${name(token)} (${holderOf(token)})`, revoke(token), "danger"),
    ],
  ];
}
