// Mastodon 4 and its redesign. Private messages are written in the same box as public posts.

const MEDIA = ".compose-form__upload, .compose-form__uploads > *";
const DIRECT = '.dropdown-button .icon-at, [class*="toolbarMessage"]';
const FOLLOWERS = ".dropdown-button .icon-lock";
const PUBLIC = ".dropdown-button :is(.icon-globe, .icon-unlock)";
// A private message starts as a public draft with its addressee first. Pasted names may bring invisible marks along.
const OPENS_WITH_MENTION = /^[\s\p{Cf}]*[@＠]/u;

/** @type {string | undefined} */
let account; // switching accounts loads the page afresh

/** @type {import("./site.js").Site} */
export const mastodon = {
  editor: "form.compose-form textarea.autosuggest-textarea__textarea, form textarea#composer-text",
  frameOf: (editor) => editor.closest("form"),
  author: () => (account ??= signedInAccount()),
  isReply: (frame) => frame.querySelector(".reply-indicator") !== null,
  attachments(find, frame) {
    if (!frame.matches(".compose-form")) return {}; // the redesign has no known hooks, and unknown is not "none"
    return { has_media: find(MEDIA).length > 0, is_quote: find(".status__quote").length > 0 };
  },
  // Only a draft that is plainly public counts as public. The redesign says so in translated words alone.
  audience(frame, editor) {
    if (frame.querySelector(DIRECT)) return "direct";
    if (OPENS_WITH_MENTION.test(/** @type {HTMLTextAreaElement} */ (editor).value)) return "limited";
    return frame.querySelector(PUBLIC) && !frame.querySelector(FOLLOWERS) ? "public" : "limited";
  },
};

/** The page's initial state also holds its access token. Only the account's name is taken from it. */
function signedInAccount() {
  const { meta, accounts } = JSON.parse(document.getElementById("initial-state")?.textContent || "{}");
  const name = accounts?.[meta?.me]?.username;
  return name && `mastodon:${name}@${meta.domain ?? location.hostname}`.toLowerCase();
}
