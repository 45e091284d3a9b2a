// Who a Mastodon draft is for. Private messages are written in the same box as public posts, so only a draft that
// is plainly public counts as public.

import { lastSeen } from "./memory.js";

const DIRECT = '.dropdown-button .icon-at, [class*="toolbarMessage"]';
const FOLLOWERS_ICON = ".dropdown-button .icon-lock";
const PUBLIC_ICON = ".dropdown-button :is(.icon-globe, .icon-unlock)";
const AUDIENCE_BUTTON = '[class$="__toolbar"] button';
const PUBLIC_MENU_ITEM = '[role="menuitemradio"][name="visibility"]'; // the first of them

// A private message starts as a public draft with its addressee first. Pasted names may bring invisible marks along.
const OPENS_WITH_MENTION = /^[\s\p{Cf}]*[@＠]/u;

// The redesign has no icon, only a translated label. Any other language's word is learned from the button's menu.
const PUBLIC_WORDS = new Set(
  `public públic público pública pubblico publico publika publike publik publiko publikoa öffentlich openbaar iepenbier
  offentlig offentleg opinbert julkinen avalik publisks vieša publiczny veřejné veřejný verejné javno nyilvános cyhoeddus
  poiblí poblach publique publiek awam δημόσιο δημόσια публичный публічно публічны публично јавно ציבורי للعامة عمومی
  सार्वजनिक สาธารณะ 公開 公开 공개`
    .split(/\s+/)
    .concat("herkese açık", "công khai"),
);

/**
 * @param {Element} frame
 * @param {Element} editor
 * @returns {import("../panel/types.js").Audience}
 */
export function audienceOf(frame, editor) {
  if (frame.querySelector(DIRECT)) return "direct";
  const marked = frame.querySelector(PUBLIC_ICON) ? !frame.querySelector(FOLLOWERS_ICON) : isLabelledPublic(frame);
  return marked && !OPENS_WITH_MENTION.test(/** @type {HTMLTextAreaElement} */ (editor).value) ? "public" : "limited";
}

/** @param {Element} frame */
function isLabelledPublic(frame) {
  const learned = lastSeen("word for public", headOf(document.querySelector(PUBLIC_MENU_ITEM)));
  const label = headOf(frame.querySelector(AUDIENCE_BUTTON));
  return Boolean(label) && (PUBLIC_WORDS.has(label) || label === learned);
}

/**
 * "Public, hidden from search" gives "public".
 * @param {Element | null} label
 */
function headOf(label) {
  return (label?.textContent ?? "").split(/\p{P}/u)[0].trim().toLowerCase();
}
