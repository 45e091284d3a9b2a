// What the extension must know about a site. Every selector lives in this folder.

/** @import { Audience, Draft } from "../panel/types.js" */

/**
 * @typedef {object} Site
 * @property {string} editor Selects the editors of posts, one for each part of a thread.
 * @property {(editor: Element) => Element | null} frameOf The whole composer; null where nothing may be read.
 * @property {() => string | undefined} author The signed-in account.
 * @property {() => void} [watch] Called now and then, with or without a composer.
 * @property {(frame: Element, first: Element) => boolean} isReply Given the composer's first editor.
 * @property {(frame: Element, first: Element) => boolean} answersSelf Of a reply: whether it is to one's own post.
 * @property {(find: Find) => Pick<Draft, "has_media" | "is_quote" | "urls">} attachments
 * @property {(frame: Element, editor: Element) => Audience} [audience] Public when left out.
 */

/** @typedef {(selector: string) => Element[]} Find Searches what follows an editor, up to the next part's. */
/** @typedef {{site: Site, frame: Element, editor: HTMLElement}} Composer */

/**
 * Everything about the draft but its text.
 * @param {Composer} composer
 * @returns {Omit<Draft, "text">}
 */
export function detailsOf({ site, frame, editor }) {
  const parts = [...frame.querySelectorAll(site.editor)];
  const place = parts.indexOf(editor);
  const next = parts[place + 1];
  /** @type {Find} */
  const find = (selector) =>
    [...frame.querySelectorAll(selector)].filter((node) => precedes(editor, node) && (!next || precedes(node, next)));
  const author = site.author();
  const replies = place <= 0 && site.isReply(frame, editor);
  const continues = place > 0 || (replies && site.answersSelf(frame, editor)); // as imported posts are told apart
  return {
    ...(author && { author }),
    ...site.attachments(find),
    is_reply: replies && !continues,
    continues_thread: continues,
  };
}

/**
 * Whether `one` comes before `other` on the page, neither holding the other.
 * @param {Element} one
 * @param {Element} other
 */
export function precedes(one, other) {
  return one.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
}

/**
 * Tells a draft's own attachments from those of the post that it quotes, which comes after them.
 * @param {Element | undefined} quote Its start, if there is one.
 * @returns {(node: Element) => boolean}
 */
export function before(quote) {
  return (node) => !quote || precedes(node, quote);
}

/**
 * The first group of `path`, from the first of the selected links that it matches.
 * @param {string} selector
 * @param {RegExp} path
 */
export function linkedHandle(selector, path) {
  return [...document.querySelectorAll(selector)]
    .map((link) => link.getAttribute("href")?.match(path)?.[1])
    .find(Boolean);
}
