// The advice panel. It uses no extension API, so the dashboard shows it too:
//
//   const coach = new Coach(textareaEditor(textarea, () => ({ author })), ask);
//   createPanel(host.attachShadow({ mode: "open" }), coach).open();

import { planner, tabList } from "./controls.js";
import { dial, readingOf } from "./dial.js";
import { button, element, region, stylesheet } from "./dom.js";
import { outcome, warnings } from "./notices.js";
import { rewriter } from "./rewrites.js";
import { aside, bestTimes, improvements, revisionList, similarPosts } from "./sections.js";

/** @import { Coach, State } from "./coach.js" */
/** @import { Child } from "./dom.js" */

export { Coach } from "./coach.js";
export { textareaEditor } from "./textarea.js";

const TABS = /** @type {const} */ (["Improve", "Rewrite", "Timing", "Similar", "Revisions"]);
const LIMITS = "A score predicts reach, not truth or worth.";

/**
 * Adds a closed panel to `root`. It follows the `color-scheme` that it inherits.
 * @param {ShadowRoot} root
 * @param {Coach} coach
 * @param {{onClose?: () => void, openSettings?: () => void, actions?: HTMLElement[]}} options
 */
export function createPanel(root, coach, { onClose, openSettings, actions = [] } = {}) {
  /** @type {(typeof TABS)[number]} */
  let tab = "Improve";
  const parts = {
    summary: element("div", { class: "summary grow" }),
    warnings: element("div", { class: "notices", role: "status" }),
    outcome: element("div", { class: "notices", role: "status" }),
    content: element("div"),
    record: element("div"),
    spoken: element("p", { class: "spoken", role: "status" }),
  };
  const plan = planner(coach);
  const rewrites = rewriter(coach);
  const page = element("div", { role: "tabpanel", id: "page", tabindex: "0" }, parts.content, rewrites.element, plan);
  const tabs = tabList(TABS, page, (name) => {
    tab = name;
    open();
  });
  const close = onClose && button({ class: "close", "aria-label": "Close advice" }, onClose, "×");
  const node = element(
    "section",
    { class: "panel", "aria-label": "Draftcast advice", tabindex: "-1", lang: "en", hidden: "" },
    element("div", { class: "head" }, parts.summary, close),
    parts.warnings,
    parts.outcome,
    tabs,
    page,
    element(
      "div",
      { class: "foot" },
      parts.record,
      actions.length > 0 && element("div", { class: "actions" }, ...actions),
    ),
    parts.spoken,
  );
  const draw = {
    summary: region(parts.summary),
    warnings: region(parts.warnings),
    outcome: region(parts.outcome),
    content: region(parts.content),
    record: region(parts.record),
  };

  /** @param {State} state */
  function render(state) {
    if (node.hidden) return;
    const { draft, locked, score, advice, problem, planned, revisions, change } = state;
    const reading = readingOf(state);
    const advised = Boolean(draft) && advice?.draft === draft;
    const usable = Boolean(score?.answer.scorable) && reading.score !== undefined;
    const said = [locked, problem?.message, score?.answer.notes, advice?.answer.repeat, advice?.answer.checks];

    draw.summary([reading.headline, advice, planned], () => summary(state));
    draw.warnings([JSON.stringify(said)], () => warnings(state, coach, openSettings));
    draw.outcome([change], () => outcome(change, coach));
    draw.record([score?.draft.author, score?.answer.goal, score?.answer.basis, advice, usable], () =>
      usable ? record(state) : [],
    );
    const inputs = tab === "Revisions" ? [revisions, draft?.text] : [advice, planned];
    draw.content([tab, problem, ...inputs], () => content(tab, state, coach));

    tabs.hidden = page.hidden = !usable;
    plan.hidden = tab !== "Timing";
    rewrites.show(tab === "Rewrite");
    parts.content.setAttribute("aria-busy", String(tab !== "Revisions" && !advised && !problem));
    // Spoken once the advice has caught up, not on every keystroke.
    if (advised && parts.spoken.textContent !== reading.headline) parts.spoken.textContent = reading.headline;
  }

  function open() {
    node.hidden = false;
    coach.show(tab === "Revisions" ? "revisions" : "advice");
    render(coach.state);
  }

  root.append(stylesheet(new URL("panel.css", import.meta.url)), node);
  coach.subscribe(render);
  return {
    element: node,
    open,
    close() {
      node.hidden = true;
      coach.show("score");
    },
  };
}

/**
 * @param {State} state
 * @returns {Child[]}
 */
function summary(state) {
  const reading = readingOf(state);
  const { forecast, response } = (reading.score !== undefined && state.advice?.answer.summary) || {};
  const when =
    state.planned && new Date(state.planned).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const lines = [forecast, response, when && `If posted ${when}.`];
  const words = lines.map((line) => line && element("p", { class: "muted" }, line));
  return [dial(reading), element("div", { class: "grow" }, element("h2", {}, reading.headline), ...words)];
}

/**
 * @param {(typeof TABS)[number]} tab
 * @param {State} state
 * @param {Coach} coach
 * @returns {Child[]}
 */
function content(tab, { draft, advice, problem, planned, revisions }, coach) {
  if (tab === "Rewrite") return [];
  if (tab === "Revisions") return revisionList(revisions, draft?.text ?? "", coach);
  if (!advice) return [!problem && element("p", { class: "muted" }, "Reading your draft…")];
  if (tab === "Timing") return bestTimes(advice.answer, planned, coach);
  if (tab === "Similar") return similarPosts(advice.answer);
  const { history_age } = advice.answer.summary;
  return [...improvements(advice.answer, advice.draft.text, coach), history_age && aside(history_age)];
}

/**
 * Whose score this is, and how far to trust it.
 * @param {State} state
 * @returns {Child[]}
 */
function record({ score, advice }) {
  const account = score?.answer.basis === "personal" && score.draft.author?.replace(/^\w+:/, "@");
  const subject = `Judged on ${score?.answer.goal}${account ? ` for ${account}` : ""}.`;
  return [aside(`${subject} ${advice?.answer.summary.track_record ?? ""}`), aside(LIMITS)];
}
