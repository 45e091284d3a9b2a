// A plan as weeks from Monday. Each post stands on its own account's day.

import { button, element } from "/panel/dom.js";
import { counted } from "../../words.js";
import { scoreTag, timeOf, troubles } from "./post.js";

/** @import { Post } from "./post.js" */

const DAY = 86_400_000;
const POSTS_A_DAY = 4; // the others are folded away
const WEEKS = 5;

/**
 * @param {Post[]} posts
 * @param {string} start The first day asked for, if any.
 * @param {(post: Post) => void} open
 */
export function calendar(posts, start, open) {
  const timed = posts.filter(({ created_at }) => created_at).toSorted(byTime);
  const several = new Set(timed.map(({ author }) => author)).size > 1;
  /** @type {Map<number, Post[]>} */
  const days = new Map();
  for (const post of timed) days.set(dayOf(post), [...(days.get(dayOf(post)) ?? []), post]);
  // A plan of seven days fills one row, on whichever weekday it starts.
  const first = Math.min(...days.keys(), Date.parse(start) || Infinity);
  const startOf = (/** @type {number} */ day) =>
    Math.max(...days.keys()) - first < 7 * DAY ? first : day - ((new Date(day).getUTCDay() + 6) % 7) * DAY;
  const starts = [...new Set([...days.keys()].map(startOf))].toSorted((one, other) => one - other);

  const cell = (/** @type {number} */ day) => {
    const entries = (days.get(day) ?? []).map((post) => entry(post, several, open));
    return element("li", {}, element("h3", {}, dayName(day)), ...folded(entries, POSTS_A_DAY, "post"));
  };
  const week = (/** @type {number} */ start) =>
    element("ol", { class: "week" }, ...Array.from({ length: 7 }, (_, step) => cell(start + step * DAY)));
  return folded(starts.map(week), WEEKS, "week");
}

/** @type {(one: Post, other: Post) => number} Those without a time come last. */
export const byTime = (one, other) => Date.parse(one.created_at ?? "9999") - Date.parse(other.created_at ?? "9999");

/** @param {Post} post Its day on its account's clock, as that date's midnight in UTC. */
function dayOf({ created_at, time_zone }) {
  return Date.parse(new Date(created_at ?? 0).toLocaleDateString("sv", { timeZone: time_zone }));
}

/** @param {number} day */
function dayName(day) {
  const year = new Date(day).getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const parts = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year, timeZone: "UTC" });
  return new Date(day).toLocaleDateString(undefined, parts);
}

/**
 * @param {Post} post
 * @param {boolean} withAccount
 * @param {(post: Post) => void} open
 */
function entry(post, withAccount, open) {
  const warnings = troubles(post).length;
  const time = element("strong", {}, timeOf(post, { hour: "numeric", minute: "2-digit" }));
  return button(
    { class: `entry${post.time_chosen ? " chosen" : ""}` },
    () => open(post),
    element("span", { class: "spread" }, time, scoreTag(post)),
    withAccount && element("small", {}, post.author),
    element("span", { class: "opening", dir: "auto" }, post.text.slice(0, 200)),
    warnings > 0 && element("small", { class: "warning" }, counted(warnings, "warning")),
  );
}

/**
 * @param {HTMLElement[]} items
 * @param {number} most
 * @param {string} unit
 */
function folded(items, most, unit) {
  if (items.length <= most + 1) return items;
  const more = element("summary", {}, counted(items.length - most, `more ${unit}`));
  return [...items.slice(0, most), element("details", {}, more, ...items.slice(most))];
}
