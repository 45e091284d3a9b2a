// What the pages that score drafts share.

import { dial, readingOf } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { range } from "../words.js";
import { control, muted } from "./controls.js";

/** @import { Child } from "/panel/dom.js" */
/** @import { Draft } from "/panel/types.js" */
/** @import { Score } from "../types.js" */

/** As the extension describes an ordinary post, so that both give one score. */
export const PLAIN_POST = { is_reply: false, is_quote: false, continues_thread: false };

/** Starts on the account in the address, or else the one last chosen. Returns a function that reads the choice. */
export function accountPicker(onChange = () => {}) {
  const picker = control("author");
  const first = picker.value;
  picker.value = new URLSearchParams(location.search).get("author") ?? localStorage.getItem("author") ?? first;
  picker.value ||= first;
  const remember = () => localStorage.setItem("author", picker.value);
  remember();
  picker.addEventListener("change", () => {
    remember();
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
