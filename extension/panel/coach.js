// Follows one editor: asks the server about its draft, drops stale answers, and changes the text on request.

import { contends } from "./dial.js";
import { settingOf, withRevision } from "./revisions.js";

/** @import { Advice, Answers, Ask, Draft, Editor, Problem, Route, Score } from "./types.js" */
/** @import { Revision } from "./revisions.js" */

/**
 * @typedef {object} State
 * @property {Draft | null} draft Null while there is nothing that may be sent.
 * @property {boolean} locked There is a draft, but it needs the author's click.
 * @property {{draft: Draft, answer: Score} | null} score May be an earlier draft's, for a moment.
 * @property {{draft: Draft, answer: Advice} | null} advice Likewise.
 * @property {Problem | null} problem
 * @property {string | null} planned
 * @property {Revision[]} revisions
 * @property {{before: string, wanted: string, worked: boolean, left: string} | null} change The panel's last edit.
 */

/** @typedef {"score" | "advice" | "revisions"} Depth How much is on show, and so worth asking for. */

// Milliseconds.
const SCORE_AFTER = 50;
const ADVICE_AFTER = 300;
const REVISION_AFTER = 1000;
const OUTDATED_AFTER = 1000;
const RETRY_AFTER = 4000;

const LASTING_PROBLEMS = ["refused", "reload"]; // asking again cannot help

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {Score} answer */
function standing(answer) {
  return { score: answer.score, out: !contends(answer) };
}

export class Coach {
  /** @type {State} */
  state = {
    draft: null,
    locked: false,
    score: null,
    advice: null,
    problem: null,
    planned: null,
    revisions: [],
    change: null,
  };

  /** @type {Set<(state: State) => void>} */
  #listeners = new Set();
  /** @type {Depth} */
  #depth = "score";
  #turn = new AbortController();
  #permitted = false;
  #composing = false;
  #replacing = false;
  #editor;
  #ask;
  #signal;

  /**
   * @param {Editor} editor
   * @param {Ask} ask
   * @param {AbortSignal} signal Stops the coach for good.
   */
  constructor(editor, ask, signal = new AbortController().signal) {
    this.#editor = editor;
    this.#ask = ask;
    this.#signal = signal;
    const { element } = editor;
    /** @param {boolean} composing */
    const noteComposition = (composing) => () => {
      this.#composing = composing;
      this.refresh();
    };
    element.addEventListener("compositionstart", noteComposition(true), { signal });
    element.addEventListener("compositionend", noteComposition(false), { signal });
    element.addEventListener("blur", noteComposition(false), { signal });
    element.addEventListener("input", () => this.refresh(), { signal });
    // Rich editors draw many edits themselves, with no input event.
    const observer = new MutationObserver(() => this.refresh());
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.#turn.abort();
    });
  }

  /** @param {(state: State) => void} listener Called now, and on every change. */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener(this.state);
  }

  /** Reads the editor again. Cheap when nothing has changed. */
  refresh() {
    if (this.#replacing || this.#signal.aborted) return;
    const audience = this.#editor.audience?.() ?? "public";
    const read = audience === "direct" ? null : this.#editor.read();
    const written = Boolean(read?.text.trim());
    if (audience !== "limited" || !written) this.#permitted = false;
    const locked = written && audience === "limited" && !this.#permitted;
    const { planned, change } = this.state;
    const draft = read && written && !locked ? { ...read, ...(planned && { created_at: planned }) } : null;
    if (draft && this.#composing) return;
    if (locked === this.state.locked && JSON.stringify(draft) === JSON.stringify(this.state.draft)) return;
    this.#update({
      draft,
      locked,
      change: change?.left === read?.text ? change : null,
      ...(!draft && { score: null, advice: null, problem: null }),
    });
    this.#restart({ typing: true });
  }

  /** @param {Depth} depth */
  show(depth) {
    this.#depth = depth;
    if (depth === "score") this.#permitted = false;
    this.refresh();
    this.#restart({ typing: false });
  }

  /** Lets a draft for a limited audience be scored, until its advice is closed. */
  permit() {
    this.#permitted = true;
    this.refresh();
  }

  /**
   * For what the author asks for by a click, which outlasts a change of the draft.
   * @template {Route} R
   * @param {R} route
   * @param {object} [body]
   */
  async ask(route, body) {
    return /** @type {Answers[R]} */ (await this.#ask(route, body));
  }

  /** @param {string | null} time ISO 8601, or null for now. */
  plan(time) {
    this.#update({ planned: time });
    this.refresh();
  }

  /**
   * Takes up a draft from an earlier visit. Its revisions are scored again, since the model may have changed.
   * @param {Pick<State, "planned" | "revisions">} earlier
   */
  resume({ planned, revisions }) {
    this.#update({
      planned: planned && Date.parse(planned) > Date.now() ? planned : null,
      revisions: revisions.map((each) => ({ ...each, setting: "", verdict: undefined })),
    });
  }

  /** Forgets what belonged to a draft that has been posted or discarded. */
  startOver() {
    this.#update({ planned: null, revisions: [], change: null });
  }

  /**
   * Puts `wanted` in the editor, unless the author has typed since `before` was read, and reads it back.
   * @param {string} before
   * @param {string} wanted
   */
  async replace(before, wanted) {
    const text = () => this.#editor.read().text;
    if (this.#replacing || text() !== before) return;
    this.#remember({ pinned: true });
    this.#replacing = true;
    try {
      await this.#editor.replace(wanted);
      if (text() !== wanted && text() !== before) await this.#editor.replace(before);
    } finally {
      this.#replacing = false;
      this.#update({ change: { before, wanted, worked: text() === wanted, left: text() } });
      this.refresh();
    }
  }

  async undo() {
    const { change } = this.state;
    if (!change) return;
    await this.replace(change.left, change.before);
    if (this.state.change?.worked) this.#update({ change: null });
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener(this.state);
  }

  /** Where the answers are slow or fail, an earlier draft's must not stand in for them. */
  #dropOutdated() {
    const { draft, score, advice } = this.state;
    if (score && score.draft !== draft) this.#update({ score: null });
    if (advice && advice.draft !== draft) this.#update({ advice: null });
  }

  /** @param {{typing: boolean}} options */
  async #restart({ typing }) {
    this.#turn.abort();
    const { signal } = (this.#turn = new AbortController());
    const { draft } = this.state;
    pause(OUTDATED_AFTER).then(() => signal.aborted || this.#dropOutdated());
    while (draft && !signal.aborted && !this.#signal.aborted) {
      try {
        return await this.#consult(draft, typing, signal);
      } catch (error) {
        if (signal.aborted) return;
        const problem = /** @type {Problem} */ (error);
        this.#dropOutdated();
        this.#update({ problem });
        if (LASTING_PROBLEMS.includes(problem.code ?? "")) return;
        do await pause(RETRY_AFTER);
        while (document.hidden && !signal.aborted);
      }
    }
  }

  /**
   * Fetches whatever is on show and not yet known for this draft, the quickest first.
   * @param {Draft} draft
   * @param {boolean} typing
   * @param {AbortSignal} signal Aborted once the draft is out of date.
   */
  async #consult(draft, typing, signal) {
    /** @param {number} milliseconds */
    const rest = async (milliseconds) => {
      if (typing) await pause(milliseconds);
      signal.throwIfAborted();
    };
    /** @type {<R extends Route>(route: R, body: object) => Promise<Answers[R]>} */
    const ask = async (route, body) => {
      this.refresh(); // the audience may have changed since the keystroke
      signal.throwIfAborted();
      const answer = await this.#ask(route, body);
      signal.throwIfAborted();
      return /** @type {Answers[typeof route]} */ (answer);
    };

    if (this.state.score?.draft !== draft || this.state.problem) {
      await rest(SCORE_AFTER);
      const answer = await ask("score", draft);
      const revisions = this.state.revisions.map((each) => ({ ...each, verdict: undefined }));
      this.#update({ score: { draft, answer }, problem: null, revisions });
    }
    if (this.#depth !== "score" && this.state.advice?.draft !== draft) {
      await rest(ADVICE_AFTER);
      this.#update({ advice: { draft, answer: await ask("advice", draft) } });
    }
    await rest(REVISION_AFTER);
    this.#remember({ pinned: false });
    if (this.#depth !== "revisions" || !this.state.score?.answer.scorable) return;

    const setting = settingOf(draft);
    const judged = this.state.revisions.map(async (revision) => {
      if (revision.text === draft.text) return revision;
      const earlier = { ...draft, text: revision.text };
      const fresh = revision.setting !== setting && standing(await ask("score", earlier));
      const compared = revision.verdict ? null : await ask("compare", { a: earlier, b: draft });
      const verdict = compared?.no_contest ? "no_contest" : (compared?.verdict ?? revision.verdict);
      return { ...revision, ...fresh, setting, verdict };
    });
    this.#update({ revisions: await Promise.all(judged) });
  }

  /** @param {{pinned: boolean}} options */
  #remember({ pinned }) {
    const { draft, score, revisions } = this.state;
    if (!draft || !score?.answer.scorable) return;
    // A text replaced before its score arrived is kept all the same. Having no setting, it gets scored again.
    const setting = score.draft === draft ? settingOf(draft) : "";
    this.#update({
      revisions: withRevision(revisions, { text: draft.text, ...standing(score.answer), setting, pinned }),
    });
  }
}
