// A published post, as the pages quote it.

import { rounded, toneOf } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { day } from "../words.js";
import { muted, tag } from "./controls.js";

/** @import { Child } from "/panel/dom.js" */
/** @typedef {{link: string | null, created_at: string}} Dated */

/** @type {(href: string, text: string, style?: string) => HTMLElement} */
export const outsideLink = (href, text, style = "") =>
  element("a", { href, class: style, target: "_blank", rel: "noreferrer" }, text);

/**
 * Its date, which leads to the post where its address is known.
 * @param {Dated} post
 * @param {(time: string) => string} format
 */
export function dated({ link, created_at }, format = day) {
  return link ? outsideLink(link, format(created_at)) : format(created_at);
}

/**
 * @param {string} text
 * @param {Dated} post
 * @param {...Child} facts Shown after its date.
 */
export function quotedPost(text, post, ...facts) {
  const words = element("p", { class: "post", dir: "auto" }, text || "(no text)");
  return element("div", {}, words, muted(dated(post), ...facts.flatMap((fact) => (fact ? [" · ", fact] : []))));
}

/** @type {(score: number, name?: string) => HTMLElement} */
export const scoreTag = (score, name = "Score") => tag(toneOf(score), `${name} ${rounded(score)}`);
