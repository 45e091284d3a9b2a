// X: the classic client, on Draft.js, and the new one, on a textarea.

import { lastSeen } from "./memory.js";
import { linkedHandle, precedes } from "./site.js";

/** @import { Site } from "./site.js" */

const PRIVATE_PAGES = /^\/(messages|i\/chat|i\/grok)(\/|$)/;
const PRIVATE_AREAS = '[data-testid="DMDrawer"], [data-testid="chat-drawer-root"], [data-slot="xds-dock"]';
const PROFILE_LINKS = '[data-testid="AppTabBar_Profile_Link"], nav a:has([data-icon^="icon-person"])';
const DIALOG = '[role="dialog"]';
const UPLOADS = 'img[src^="blob:"], video';

const CLASSIC = {
  editor: '[data-testid^="tweetTextarea_"][contenteditable="true"]',
  postButton: '[data-testid="tweetButton"], [data-testid="tweetButtonInline"]',
  inlineButton: '[data-testid="tweetButtonInline"]',
  attachments: '[data-testid="attachments"]',
  quote: '[data-testid="attachments"] [data-testid="User-Name"]',
  linkCard: '[data-testid="card.wrapper"]',
};

const NEW = {
  editor: '[data-media-upload-dropzone] textarea[aria-multiline="true"]',
  frame: "[data-media-upload-dropzone]",
  quote: '[data-slot="embedded-tweet-frame"]',
};

/** @type {Site} */
export const xClassic = {
  editor: CLASSIC.editor,
  author,
  answersSelf,
  frameOf(editor) {
    if (isPrivate(editor)) return null;
    const dialog = editor.closest(DIALOG);
    if (dialog && !dialog.querySelector(CLASSIC.inlineButton)) return dialog;
    let frame = editor.parentElement;
    while (frame && !frame.querySelector(CLASSIC.postButton)) frame = frame.parentElement;
    return frame;
  },
  isReply: (frame, first) => (frame.querySelector(CLASSIC.inlineButton) ? isPostPage() : Boolean(postAbove(first))),
  attachments(find) {
    const quoted = find(CLASSIC.quote).length > 0;
    const uploaded = find(`${CLASSIC.attachments} :is(${UPLOADS})`).some((node) => !quoted || node.matches("img"));
    const unexplained = find(CLASSIC.attachments).length > 0 && !quoted && !find(CLASSIC.linkCard).length;
    return { has_media: uploaded || unexplained, is_quote: quoted };
  },
};

/** @type {Site} */
export const xNew = {
  editor: NEW.editor,
  author,
  answersSelf,
  watch: () => void (linkSeen || author()),
  frameOf(editor) {
    const frame = editor.closest(NEW.frame);
    const dialog = editor.closest(DIALOG);
    // A dialog inside the composer asks for something else, such as an image's description.
    if (isPrivate(editor) || (dialog && dialog !== frame && frame?.contains(dialog))) return null;
    return frame;
  },
  isReply: (frame, first) => (frame.closest(DIALOG) ? Boolean(postAbove(first)) : isPostPage()),
  attachments: (find) => ({
    has_media: find(UPLOADS).some((node) => !node.closest(NEW.quote)),
    is_quote: find(NEW.quote).length > 0,
  }),
};

let linkSeen = false; // switching accounts loads the page afresh

/** A narrow window has no profile link, so the handle is remembered, under the account's public number. */
function author() {
  const linked = linkedHandle(PROFILE_LINKS, /^\/(\w+)$/);
  linkSeen ||= Boolean(linked);
  const number = document.cookie.match(/(?:^|; )twid="?u(?:=|%3D)(\d+)/)?.[1] ?? "";
  const handle = lastSeen(`account ${number}`, linked);
  return handle && `x:${handle.toLowerCase()}`;
}

/** @param {Element} editor */
function isPrivate(editor) {
  return PRIVATE_PAGES.test(location.pathname) || editor.closest(PRIVATE_AREAS) !== null;
}

function isPostPage() {
  return /\/status\/\d+/.test(location.pathname);
}

/**
 * The post above the editor in its dialog.
 * @param {Element} editor
 */
function postAbove(editor) {
  const post = editor.closest(DIALOG)?.querySelector("article");
  return post && precedes(post, editor) ? post : undefined;
}

/** @type {Site["answersSelf"]} */
function answersSelf(_frame, first) {
  const post = postAbove(first);
  const texts = [...(post?.querySelectorAll("a, span") ?? [])].map(({ textContent }) => textContent?.trim() ?? "");
  const handle = post ? texts.find((text) => /^@\w+$/.test(text))?.slice(1) : location.pathname.split("/")[1];
  return Boolean(handle) && author() === `x:${handle?.toLowerCase()}`;
}
