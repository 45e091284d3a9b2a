// What each tab of the panel shows.

import { rounded, toneOf } from "./dial.js";
import { difference } from "./difference.js";
import { button, element } from "./dom.js";
import { bestOf } from "./revisions.js";

/** @import { Coach } from "./coach.js" */
/** @import { Child } from "./dom.js" */
/** @import { Revision } from "./revisions.js" */
/** @import { Advice, Highlight, PastPost, Suggestion } from "./types.js" */

const VERDICTS = {
  better: "Better than your current draft",
  worse: "Worse than your current draft",
  too_close: "Too close to call",
  no_contest: "Cannot be compared",
};

/**
 * @param {Advice} advice
 * @param {string} text The text that the advice is about.
 * @param {Coach} coach
 * @returns {Child[]}
 */
export function improvements({ suggestions, pointers, highlights, reasons }, text, coach) {
  const reasonRows = reasons.map((reason) =>
    row(element("span", { class: "grow" }, reason.text), points(reason.effect)),
  );
  const pointerRows = pointers.map((pointer) =>
    row(element("div", { class: "grow" }, pointer.text, bestExample(pointer.example))),
  );
  const suggestionRows = suggestions.map((suggestion, at) => suggestionRow(suggestion, at, text, coach));
  return [
    ...(suggestions.length || !pointers.length
      ? [heading("Suggestions"), list(suggestionRows, "No change that was tried would clearly raise the score.")]
      : []),
    ...(pointers.length ? [heading("From your record"), list(pointerRows)] : []),
    ...(highlights.length ? [heading("Words", legend()), highlighted(text, highlights)] : []),
    ...(reasons.length ? [heading("What moves the score"), list(reasonRows)] : []),
  ];
}

/**
 * @param {Advice} advice
 * @param {string | null} planned
 * @param {Coach} coach
 * @returns {Child[]}
 */
export function bestTimes({ timing, best_times }, planned, coach) {
  const rows = best_times.map(({ at, label, score }) => {
    const chosen = planned !== null && Date.parse(planned) === Date.parse(at);
    const attributes = { "data-key": at, "aria-pressed": String(chosen), "aria-label": `Plan for ${label}` };
    const plan = button(attributes, () => coach.plan(chosen ? null : at), "Plan");
    return row(scoreChip(score), element("span", { class: "grow" }, label), plan);
  });
  return [timing && element("p", {}, timing), rows.length > 0 && list(rows)];
}

/**
 * @param {Advice} advice
 * @returns {Child[]}
 */
export function similarPosts({ similar }) {
  const rows = similar.map((post) => row(element("div", { class: "grow" }, ...pastPost(post))));
  return [list(rows, "None of your imported posts is much like this one.")];
}

/**
 * @param {Revision[]} revisions
 * @param {string} text The current text.
 * @param {Coach} coach
 * @returns {Child[]}
 */
export function revisionList(revisions, text, coach) {
  const best = revisions.length > 1 && bestOf(revisions);
  const rows = revisions.map((revision, at) => {
    const current = revision.text === text;
    const verdict = current ? "Current draft" : revision.verdict ? VERDICTS[revision.verdict] : "Comparing…";
    const label = revision === best ? "Restore best" : "Restore";
    const attributes = { "data-key": `restore-${at}`, "aria-description": revision.text };
    return row(
      scoreChip(revision.score),
      element(
        "div",
        { class: "grow" },
        quoted(...difference(revision.text, text)),
        aside(revision === best ? `Top score · ${verdict}` : verdict),
      ),
      !current && button(attributes, () => coach.replace(text, revision.text), label),
    );
  });
  return [
    list(rows.reverse(), "Versions of this draft appear here as you edit."),
    aside("Revisions last as long as this draft does."),
  ];
}

/**
 * @param {Suggestion} suggestion
 * @param {number} at
 * @param {string} text
 * @param {Coach} coach
 */
function suggestionRow(suggestion, at, text, coach) {
  const label = suggestion.kind === "combined" ? "Apply all" : "Apply";
  const attributes = { class: "primary", "data-key": `apply-${at}`, "aria-label": `${label}: ${suggestion.text}` };
  const apply = () => coach.replace(text, suggestion.draft.text);
  const grounds = aside(`Would score ${rounded(suggestion.score)}. ${suggestion.evidence}`);
  return row(
    element("div", { class: "grow" }, suggestion.text),
    points(rounded(suggestion.score) - rounded(suggestion.score - suggestion.gain) || suggestion.gain), // adds up as shown
    suggestion.draft.text !== text && button(attributes, apply, label),
    element("div", { class: "grounds" }, grounds, bestExample(suggestion.example)),
  );
}

/** @param {PastPost | null} post */
function bestExample(post) {
  return post && element("details", {}, element("summary", {}, "Your best example"), ...pastPost(post));
}

/** @param {PastPost} post */
function pastPost({ text, created_at, outcome, link }) {
  const day = new Date(created_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const linked = link?.startsWith("https://") && element("a", { href: link, target: "_blank", rel: "noreferrer" }, day);
  return [quoted(text), aside(linked || day, ` · ${outcome}`)];
}

/**
 * @param {string} text
 * @param {Highlight[]} highlights
 */
function highlighted(text, highlights) {
  const characters = [...text];
  const node = element("p", { class: "words", dir: "auto" });
  let done = 0;
  for (const { start, end, effect } of highlights.toSorted((one, other) => one.start - other.start)) {
    if (start < done) continue;
    const meaning = effect > 0 ? "helps" : "hurts";
    node.append(
      characters.slice(done, start).join(""),
      element("mark", { class: meaning, title: `${signed(effect)} points` }, characters.slice(start, end).join("")),
      element("span", { class: "spoken" }, ` (${meaning})`),
    );
    done = end;
  }
  node.append(characters.slice(done).join(""));
  return node;
}

function legend() {
  const keys = ["helps", "hurts"].map((meaning) => element("span", { class: meaning }, meaning));
  return element("span", { class: "legend", "aria-hidden": "true" }, ...keys);
}

/** @param {number} effect */
function signed(effect) {
  const size = Math.abs(effect);
  return (effect > 0 ? "+" : "−") + size.toFixed(size < 0.95 ? 1 : 0);
}

/** @param {number} effect */
export function points(effect) {
  const unit = element("span", { class: "spoken" }, " points");
  return element("span", { class: `chip ${effect > 0 ? "good" : "poor"}` }, signed(effect), unit);
}

/** @param {number} score */
function scoreChip(score) {
  const name = element("span", { class: "spoken" }, "Score ");
  return element("span", { class: `chip ${toneOf(score)}` }, name, String(rounded(score)));
}

/** @param {...Child} children */
function heading(...children) {
  return element("h3", {}, ...children);
}

/** @param {...Child} children */
function row(...children) {
  return element("li", {}, ...children);
}

/**
 * @param {HTMLElement[]} rows
 * @param {string} whenEmpty
 */
function list(rows, whenEmpty = "") {
  return rows.length ? element("ul", {}, ...rows) : element("p", { class: "muted" }, whenEmpty);
}

/** @param {...Child} children */
function quoted(...children) {
  return element("p", { class: "quoted", dir: "auto" }, ...children);
}

/** @param {...Child} children */
export function aside(...children) {
  return element("p", { class: "aside" }, ...children);
}
