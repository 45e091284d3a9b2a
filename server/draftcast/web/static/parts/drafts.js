// What the pages that score drafts share.

import { dial, readingOf } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { range } from "../words.js";
import { control, muted } from "./controls.js";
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
  return element("div", { class: "reading" }, dial(read), element("div", {}, title, headline, usually));
}
