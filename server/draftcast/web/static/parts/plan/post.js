// One planned post, with its suggestion and warnings.

import { rounded, toneOf } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { action, muted, notice, row, tag } from "../controls.js";

/** @import { Draft } from "/panel/types.js" */
/** @typedef {{text: string, draft: Draft, gain: number}} Suggestion */
/** @typedef {{code: string, text: string}} Check */

/**
 * @typedef {object} Post
 * @property {number} row
 * @property {string} text
 * @property {string | null} author
 * @property {string | null} created_at
 * @property {string} time_zone
 * @property {boolean} time_chosen
 * @property {number | null} score
 * @property {string} goal
 * @property {import("../../types.js").Forecast | null} forecast
 * @property {string} note
 * @property {number} over_limit
 * @property {string} kind
 * @property {boolean | null} has_media
 * @property {string[]} pictures
 * @property {Suggestion | null} suggestion
 * @property {Suggestion | null} rewording
 * @property {Check[]} checks
 * @property {Check[]} warnings
 */

/** @typedef {(post: Post, text: string) => Promise<string | void>} Adopt Takes up a suggested text. */

/** @type {(post: Post) => string[]} */
export const troubles = ({ score, note, checks, warnings }) => [
  ...(score === null ? [note] : []),
  ...[...checks, ...warnings].map(({ text }) => text),
];

/** @type {(post: Post) => HTMLElement | false} */
export const scoreTag = ({ score }) => score !== null && tag(toneOf(score), String(rounded(score)));

/** @type {(zone: string) => string} */
export const zoneName = (zone) => (zone === "UTC" ? zone : `${zone.split("/").at(-1)?.replaceAll("_", " ")} time`);

/**
 * On its account's clock.
 * @param {Post} post
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function timeOf({ created_at, time_zone }, parts) {
  return new Date(created_at ?? 0).toLocaleString(undefined, { ...parts, timeZone: time_zone });
}

/**
 * @param {Post} post
 * @param {[label: string, adopt: Adopt]} adopting
 */
export function postDetails(post, [label, adopt]) {
  const { text, author, created_at, time_chosen, score, suggestion, rewording } = post;
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
  const when = created_at
    ? `${timeOf(post, { ...day, hour: "numeric", minute: "2-digit" })} ${zoneName(post.time_zone)}`
    : score !== null && "No time, so scored for now";
  const facts = [when && `${when}${time_chosen ? ", chosen for you" : ""}`, author, post.has_media && "With a picture"];
  const offer = (/** @type {Suggestion} */ { text: edit, draft, gain }) =>
    notice(
      "",
      element("p", {}, tag("good", `+${Math.round(gain)}`), ` ${edit}`),
      draft.text !== text && element("p", { class: "post muted", dir: "auto" }, draft.text),
      draft.text !== text && row(action(label, `row ${post.row}`, () => adopt(post, draft.text))),
    );
  return element(
    "div",
    { class: "stack planned" },
    element("p", { class: "post", dir: "auto" }, text),
    muted(facts.filter(Boolean).join(" · ")),
    ...troubles(post).map((each) => notice("warning", each)),
    suggestion && offer(suggestion),
    rewording && offer(rewording),
  );
}
