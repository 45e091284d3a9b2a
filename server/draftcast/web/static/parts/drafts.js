// What the pages that score drafts share.

import { contends, dial, readingOf } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { counted, range } from "../words.js";
import { control, muted, notice } from "./controls.js";
import { keep, kept } from "./keeping.js";

/** @import { Child } from "/panel/dom.js" */
/** @import { Draft } from "/panel/types.js" */
/** @import { Score } from "../types.js" */

/** As the extension describes an ordinary post, so that both give one score. */
export const PLAIN_POST = { is_reply: false, is_quote: false, continues_thread: false };

/** Starts on the account in the address, or else the one last chosen. Returns a function that reads the choice. */
export function accountPicker(onChange = () => {}) {
  const picker = control("author");
  const offered = [...picker.querySelectorAll("option")].map(({ value }) => value);
  const address = new URL(location.href);
  picker.value =
    [address.searchParams.get("author"), kept("author")].find((each) => offered.includes(each)) ?? offered[0];
  if (picker.value) keep("author", picker.value); // the general model is remembered only where it was chosen
  picker.addEventListener("change", () => {
    keep("author", picker.value);
    address.searchParams.delete("author"); // or a reload would undo the choice
    history.replaceState(null, "", address);
    onChange();
  });
  return () => picker.value || undefined;
}

/**
 * A score as the panel shows it: its ring, its meaning and its forecast.
 * @param {{draft: Draft, answer: Score} | null} score
 * @param {Child} [title]
 */
export function reading(score, title) {
  const read = readingOf(/** @type {any} */ ({ draft: score?.draft, score }));
  const forecast = score?.answer.forecast[score.answer.goal];
  const headline = element("p", {}, title ? read.headline : element("strong", {}, read.headline));
  const usually = forecast && muted(`Usually ${range(forecast, score.answer.goal)}`);
  const warning = score && !contends(score.answer) && notice("warning", whyOut(score.answer));
  return element("div", { class: "reading" }, dial(read), element("div", {}, title, headline, usually, warning));
}

/** In place of a reading, for a draft that has changed since. */
export function unanswered() {
  const read = { sign: "…", headline: "Not scored yet" };
  return element("div", { class: "reading" }, dial(read), element("p", {}, element("strong", {}, read.headline)));
}

/** @param {Score} score */
function whyOut({ over_limit, notes }) {
  if (over_limit) return `Too long to post, by ${counted(over_limit, "character")}.`;
  return notes.find(({ code }) => ["not_scorable", "no_skill"].includes(code))?.message ?? "";
}

/**
 * The best first, and last those that cannot win.
 * @template {{answer: Score}} Scored
 * @param {Scored[]} scored
 */
export function ranked(scored) {
  const rank = (/** @type {Scored} */ { answer }) => (contends(answer) ? answer.score : -1);
  return scored.toSorted((one, other) => rank(other) - rank(one));
}
