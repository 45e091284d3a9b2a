// The score as a ring, and in words. The badge and the panel's heading share both.

import { element } from "./dom.js";

/** @import { State } from "./coach.js" */
/** @import { Score } from "./types.js" */

/**
 * @typedef {object} Reading
 * @property {number} [score]
 * @property {string} [sign] Shown in place of a score.
 * @property {string} [caption] A word or two for the badge.
 * @property {string} headline
 */

/** @type {Record<string, string>} */
const PROBLEM_CAPTIONS = { offline: "Server down", unpaired: "Not paired", reload: "Reload page" };

/**
 * A chance is never shown as a certainty.
 * @param {number} score
 */
export function rounded(score) {
  return Math.min(99, Math.max(1, Math.round(score)));
}

/**
 * Whether it may be called the best: not unscored, too long to post, or from a model without skill.
 * @param {Score} score
 */
export function contends({ scorable, over_limit, notes }) {
  return scorable && !over_limit && !notes.some(({ code }) => code === "no_skill");
}

/** @param {number} score */
export function toneOf(score) {
  return rounded(score) >= 60 ? "good" : rounded(score) <= 40 ? "poor" : "even";
}

/**
 * @param {State} state
 * @returns {Reading}
 */
export function readingOf({ draft, locked, score, problem }) {
  if (locked) return { sign: "?", caption: "Not sent", headline: "This draft may not be public" };
  if (!draft) return { sign: "–", headline: "Write a draft to see its score" };
  if (problem && score?.draft !== draft) {
    const caption = PROBLEM_CAPTIONS[problem.code ?? ""] ?? "No score";
    return { sign: "!", caption, headline: caption };
  }
  if (!score) return { sign: "…", headline: "Scoring…" };
  if (!score.answer.scorable) return { sign: "–", headline: "No score for this kind of post yet" };
  const shown = rounded(score.answer.score);
  if (score.answer.basis === "pooled") {
    return { score: shown, caption: "General", headline: `Likely to beat ${shown}% of posts, by the general model` };
  }
  const kind = score.draft.continues_thread ? "thread posts" : score.draft.is_reply ? "replies" : "posts";
  return { score: shown, headline: `Likely to beat ${shown}% of your recent ${kind}` };
}

/** @param {Reading} reading */
export function dial({ score, sign }) {
  const tone = score === undefined ? "none" : toneOf(score);
  const node = element("span", { class: `dial ${tone}`, "aria-hidden": "true" }, sign ?? String(score));
  node.style.setProperty("--filled", `${score ?? 0}%`);
  return node;
}
