// Bluesky, on TipTap. Its direct messages use a textarea outside the composer.

import { linkedHandle, precedes } from "./site.js";

const FRAME = '[data-testid="composePostView"]';
const AVATAR = '[data-testid^="userAvatar"]';
const MEDIA = '[data-testid="selectedPhotosView"], video';

/** @type {import("./site.js").Site} */
export const bluesky = {
  editor: `${FRAME} .ProseMirror`,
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
  attachments(find) {
    const quoted = find(`[role="link"] ${AVATAR}`).length > 0;
    // A link's card stays when its address is deleted from the text.
    const card = quoted ? null : find('a[href^="http"]')[0]?.getAttribute("href");
    return { has_media: find(MEDIA).length > 0, is_quote: quoted, ...(card && { urls: [card] }) };
  },
};
