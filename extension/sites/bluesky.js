// Bluesky, on TipTap. Its direct messages use a textarea outside the composer.

import { before, linkedHandle, precedes } from "./site.js";

const FRAME = '[data-testid="composePostView"]';
const EDITOR = ".ProseMirror";
const CARD = 'a[href^="http"]';
const AVATAR = '[data-testid^="userAvatar"]';
const MEDIA = '[data-testid="selectedPhotosView"], video';

/** @type {import("./site.js").Site} */
export const bluesky = {
  editor: `${FRAME} ${EDITOR}`,
  frameOf: (editor) => editor.closest(FRAME),
  author() {
    // The site's local storage names the account too, but beside its login tokens, so it is left alone.
    const handle = linkedHandle('nav a[href^="/profile/"]', /^\/profile\/([\w-]+(?:\.[\w-]+)+)$/);
    return handle && `bluesky:${handle.toLowerCase()}`;
  },
  // Labels are translated, so the post being answered is known by its shape: an avatar with text, above the editor.
  isReply: (frame, first) =>
    [...frame.querySelectorAll(`[role="button"]:has(${AVATAR})`)].some(
      (block) => precedes(block, first) && block.textContent?.trim(),
    ),
  // That post shows no handle, but an avatar's address names its account, and the author's own is beside the editor.
  answersSelf(frame, first) {
    const accounts = [...frame.querySelectorAll(AVATAR)]
      .filter((avatar) => precedes(avatar, first))
      .map((avatar) => (avatar.querySelector("img") ?? avatar).getAttribute("src")?.match(/did:[^/]+/)?.[0]);
    return accounts.length > 1 && Boolean(accounts[0]) && accounts[0] === accounts.at(-1);
  },
  attachments(find) {
    const quote = find(AVATAR).find(startsQuote);
    const media = find(MEDIA).some(before(quote));
    // A link's card stays when its address is deleted from the text.
    const card = !media && find(CARD).find(before(quote))?.getAttribute("href");
    return { has_media: media, is_quote: Boolean(quote), ...(card && { urls: [card] }) };
  },
};

/**
 * A quote is a plain view, known by its shape too: an avatar with text. The avatar of a thread's next part has only
 * its editor beside it, and a link's card may show its publication's.
 * @param {Element} avatar
 */
function startsQuote(avatar) {
  let block = avatar;
  while (block.parentElement && !block.parentElement.querySelector(EDITOR)) block = block.parentElement;
  return !avatar.closest(CARD) && Boolean(block.textContent?.trim());
}
