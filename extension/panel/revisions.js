/** @import { Draft, Verdict } from "./types.js" */

/**
 * @typedef {object} Revision
 * @property {string} text
 * @property {number} score
 * @property {string} setting What else the score depended on; see `settingOf`.
 * @property {boolean} [out] It cannot be the best, as when it is too long to post.
 * @property {boolean} [pinned] The panel replaced this text, so it must stay within reach.
 * @property {Verdict} [verdict] Against the current draft.
 */

const MOST_REVISIONS = 10;
const FINISHED_SHARE = 0.7; // a beginning shorter than this share of what followed was a pause, not a version
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" }); // also in scripts written without spaces

/**
 * Everything about a draft but its text. Scores can be compared only within one setting.
 * @param {Draft} draft
 */
export function settingOf(draft) {
  return JSON.stringify({ ...draft, text: "" });
}

/**
 * The list, oldest first, with one more revision. The best one is never dropped, for room or for being added to.
 * @param {Revision[]} revisions
 * @param {Revision} added
 */
export function withRevision(revisions, added) {
  const pinned = added.pinned || revisions.some((each) => each.text === added.text && each.pinned);
  const all = [{ ...added, pinned }, ...revisions.filter((each) => !isSameVersion(each, added.text)).reverse()];
  // Until they are scored again, the revisions of each setting have a best of their own. A tie goes to the newest.
  const isBest = (/** @type {Revision} */ one) => one === bestOf(all.filter(({ setting }) => setting === one.setting));
  const kept = all.filter((each) => isBest(each) || !wasPause(each, added.text)).reverse();
  if (kept.length <= MOST_REVISIONS) return kept;
  const earlier = kept.slice(0, -1).filter((each) => each !== bestOf(kept));
  const [spare] = earlier.toSorted((one, other) => +isBest(one) - +isBest(other) || +!!one.pinned - +!!other.pinned);
  return kept.filter((each) => each !== spare);
}

/**
 * @param {Revision[]} revisions
 * @returns {Revision | undefined}
 */
export function bestOf(revisions) {
  return revisions.filter(({ out }) => !out).toSorted((one, other) => other.score - one.score)[0];
}

/**
 * Whether the later text is the same but for spaces at its end, or completes a word that was half typed.
 * @param {Revision} revision
 * @param {string} later
 */
function isSameVersion({ text, pinned }, later) {
  if (text === later) return true;
  if (pinned || !later.startsWith(text)) return false;
  return text.trim() === later.trim() || WORDS.segment(later).containing(text.length)?.index !== text.length;
}

/**
 * @param {Revision} revision
 * @param {string} later
 */
function wasPause({ text, pinned }, later) {
  return !pinned && later.startsWith(text) && text.length < FINISHED_SHARE * later.length;
}
