/** @import { Draft, Verdict } from "./types.js" */

/**
 * @typedef {object} Revision
 * @property {string} text
 * @property {number} score
 * @property {string} setting What else the score depended on; see `settingOf`.
 * @property {boolean} [pinned] The panel replaced this text, so it must stay within reach.
 * @property {Verdict} [verdict] Against the current draft.
 */

const MOST_REVISIONS = 10;
const FINISHED_SHARE = 0.7; // a beginning shorter than this share of what followed was a pause, not a version

/**
 * Everything about a draft but its text. Scores can be compared only within one setting.
 * @param {Draft} draft
 */
export function settingOf(draft) {
  return JSON.stringify({ ...draft, text: "" });
}

/**
 * The list, oldest first, with one more revision. The best one is never dropped for room.
 * @param {Revision[]} revisions
 * @param {Revision} added
 */
export function withRevision(revisions, added) {
  const pinned = added.pinned || revisions.some((each) => each.text === added.text && each.pinned);
  const kept = revisions.filter((each) => each.text !== added.text && !wasUnfinished(each, added.text));
  kept.push({ ...added, pinned });
  const best = bestOf(kept);
  const spare = kept.length > MOST_REVISIONS && kept.find((each) => each !== best);
  return kept.filter((each) => each !== spare);
}

/**
 * @param {Revision[]} revisions
 * @returns {Revision | undefined}
 */
export function bestOf(revisions) {
  return revisions.toSorted((one, other) => other.score - one.score)[0];
}

/**
 * @param {Revision} revision
 * @param {string} later
 */
function wasUnfinished({ text, pinned }, later) {
  if (pinned || !later.startsWith(text)) return false;
  const cutMidWord = /^[\p{L}\p{N}]{2}$/u.test(later.slice(text.length - 1, text.length + 1));
  return cutMidWord || text.trim() === later.trim() || text.length < FINISHED_SHARE * later.length;
}
