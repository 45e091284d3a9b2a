// Mastodon 4 and its redesign.

import { audienceOf } from "./mastodon-audience.js";
import { before } from "./site.js";

/** @param {string} name The redesign's classes are `_prefix__name`, and the prefix changes when its files move. */
const styled = (name) => `:is([class$="__${name}"], [class*="__${name} "])`;

const REPLY = `.reply-indicator, ${styled("reply")}`;
const MEDIA = `.compose-form__upload, .compose-form__uploads > *, ${styled("mediaRoot")}`;
const QUOTE = `.status__quote, ${styled("attachments")} :is(.account__avatar, time)`;

/** @type {string | undefined} */
let account; // switching accounts loads the page afresh

/** @type {import("./site.js").Site} */
export const mastodon = {
  editor: "form.compose-form textarea.autosuggest-textarea__textarea, form textarea#composer-text",
  frameOf: (editor) => editor.closest("form"),
  author: () => (account ??= signedInAccount()),
  isReply: (frame) => frame.querySelector(REPLY) !== null,
  answersSelf(frame) {
    const profile = frame.querySelector(`:is(${REPLY}) a[href^="/@"]`)?.getAttribute("href") ?? "";
    return Boolean(mastodon.author()?.startsWith(`mastodon:${profile.split("/")[1]?.slice(1).toLowerCase()}@`));
  },
  attachments(find) {
    const [quote] = find(QUOTE);
    return { has_media: find(MEDIA).some(before(quote)), is_quote: Boolean(quote) };
  },
  audience: audienceOf,
};

/** The page's initial state also holds its access token. Only the account's name is taken from it. */
function signedInAccount() {
  const { meta, accounts } = JSON.parse(document.getElementById("initial-state")?.textContent || "{}");
  const name = accounts?.[meta?.me]?.username;
  return name && `mastodon:${name}@${meta.domain ?? location.hostname}`.toLowerCase();
}
