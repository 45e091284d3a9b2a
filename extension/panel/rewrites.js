// The Rewrite tab. Only a click on the button that names the language model's server sends it anything.

import { rounded } from "./dial.js";
import { button, element, region } from "./dom.js";
import { settingOf } from "./revisions.js";
import { aside, points } from "./sections.js";

/** @import { Coach } from "./coach.js" */
/** @import { Child } from "./dom.js" */
/** @import { Draft, Problem, Ranking, Rewriter } from "./types.js" */

const MOST_LEFT_OUT = 12; // words

/**
 * @param {Coach} coach
 * @returns {{element: HTMLElement, show: (shown: boolean) => void}}
 */
export function rewriter(coach) {
  /** @type {{model?: Rewriter, waiting?: boolean, failure?: string, result?: {draft: Draft, answer: Ranking}}} */
  let state = {};
  const controls = element("div");
  const status = element("div", { role: "status" });
  const results = element("div");
  const node = element("div", { class: "rewriter", hidden: "" }, controls, status, results);
  const draw = { controls: region(controls), status: region(status), results: region(results) };

  /** @param {typeof state} changes */
  function update(changes) {
    state = { ...state, ...changes };
    const { model, waiting, failure } = state;
    const { draft } = coach.state;
    const result = state.result && draft && stillFits(state.result, draft) ? state.result : undefined;
    draw.controls([model, waiting], () => (model?.server ? offer(model, Boolean(waiting), rewrite) : []));
    const said = failure ?? model?.problem ?? (waiting ? "Writing… This can take a minute." : result && tally(result));
    const outdated = !said && state.result && "Your draft has changed since it was rewritten.";
    draw.status([said, outdated], () => [
      (said || outdated) && element("p", { class: failure ? "notice warning" : "" }, said || outdated),
    ]);
    draw.results([result, draft?.text], () => (result && draft ? ranked(result, draft.text, coach) : []));
  }

  /** @param {() => Promise<typeof state>} work */
  async function attempt(work) {
    update(await work().catch((/** @type {Problem} */ problem) => ({ failure: problem.message })));
  }

  async function rewrite() {
    coach.refresh(); // the audience may have changed since the keystroke
    const { draft } = coach.state;
    if (!draft || state.waiting) return;
    update({ waiting: true, failure: undefined, result: undefined });
    await attempt(async () => ({ result: { draft, answer: await coach.ask("rewrites", draft) } }));
    update({ waiting: false });
  }

  coach.subscribe(({ draft }) => update(draft ? {} : { result: undefined }));
  return {
    element: node,
    show(shown) {
      if (shown && node.hidden) attempt(async () => ({ model: await coach.ask("rewriter"), failure: undefined }));
      node.hidden = !shown;
    },
  };
}

/**
 * Rewrites stay on show while the author tries one after another.
 * @param {{draft: Draft, answer: Ranking}} result
 * @param {Draft} now
 */
function stillFits({ draft, answer }, now) {
  const texts = [draft, ...answer.rewrites.map((each) => each.draft)].map((each) => each.text);
  return texts.includes(now.text) && settingOf(draft) === settingOf(now);
}

/**
 * @param {Rewriter} model
 * @param {boolean} waiting
 * @param {() => void} onClick
 * @returns {Child[]}
 */
function offer({ server, model }, waiting, onClick) {
  const attributes = { class: "primary", "data-key": "rewrite", "aria-disabled": String(waiting) };
  return [
    button(attributes, onClick, `Rewrite with ${server}`),
    aside(`Sends this draft, and up to three of your posts, to ${model} on that server.`),
  ];
}

/** @param {{answer: Ranking}} result */
function tally({ answer: { rewrites } }) {
  if (!rewrites.length) return "No rewrite kept to what your draft says. Try again.";
  const lead = rewrites[0].gain >= 0.5 ? "" : "None scores above your draft. ";
  return `${lead}Read a rewrite before you post it: the check of facts can miss a change.`;
}

/**
 * @param {{draft: Draft, answer: Ranking}} result
 * @param {string} text What the editor holds now.
 * @param {Coach} coach
 * @returns {Child[]}
 */
function ranked({ draft, answer }, text, coach) {
  const rows = answer.rewrites.map(({ draft: { text: wanted }, score, gain }, at) => {
    const attributes = { class: "primary", "data-key": `rewrite-${at}`, "aria-description": wanted };
    const standing = aside(`${wanted === text ? "Applied. Scores" : "Would score"} ${rounded(score)}`);
    return element(
      "li",
      {},
      element("div", { class: "grow" }, ...differences(wanted, draft.text), standing),
      points(rounded(score) - rounded(answer.score) || gain),
      wanted !== text && button(attributes, () => coach.replace(text, wanted), "Apply"),
    );
  });
  const refused = answer.rejected.map(({ text: refusedText, why }) =>
    element(
      "li",
      {},
      element("div", {}, element("p", { class: "quoted muted", dir: "auto" }, refusedText), aside(why)),
    ),
  );
  return [
    rows.length > 0 && element("ul", {}, ...rows),
    refused.length > 0 &&
      element("details", {}, element("summary", {}, `${refused.length} refused`), element("ul", {}, ...refused)),
  ];
}

/**
 * The whole rewrite with its new words in bold, then the words that it leaves out.
 * @param {string} text
 * @param {string} original
 */
function differences(text, original) {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const [pieces, originals] = [text, original].map((each) => [...segmenter.segment(each)]);
  /** @param {Intl.SegmentData[]} others */
  const absentFrom = (others) => {
    const known = new Set(others.map(({ segment }) => segment.toLowerCase()));
    return (/** @type {Intl.SegmentData} */ { segment }) => !known.has(segment.toLowerCase());
  };
  const isNew = absentFrom(originals);
  const marked = pieces.map((piece) => (isNew(piece) ? element("ins", {}, piece.segment) : piece.segment));
  const gone = originals.filter((piece) => piece.isWordLike).filter(absentFrom(pieces));
  const listed = [...new Set(gone.map(({ segment }) => segment))];
  const leftOut = listed.slice(0, MOST_LEFT_OUT).join(" ") + (listed.length > MOST_LEFT_OUT ? " …" : "");
  return [
    element("p", { class: "rewrite", dir: "auto" }, ...marked),
    listed.length > 0 && element("p", { class: "aside" }, "Leaves out: ", element("del", { dir: "auto" }, leftOut)),
  ];
}
