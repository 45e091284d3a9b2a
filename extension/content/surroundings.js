// Fits the overlay to the page around it: where it stands, and whether it is light or dark.

/** @import { Composer } from "../sites/site.js" */

export const HOST_TAG = "draftcast-overlay";

// Pixels.
const GAP = 8;
const OVERLAP = 12; // of the badge over the composer's padding
const WIDEST_BADGE = 120; // with its caption
const MOST_PADDING = 72; // a frame much wider than its editor is a backdrop, not a card
const PANEL = { narrowest: 300, widest: 372, shortest: 260, usual: 600, tallest: 840 };

/**
 * Puts the badge on the composer's edge, level with its editor, and the panel where it hides least of the draft.
 * False if the editor is scrolled away or covered, as by a dialog.
 * @param {Composer} composer
 * @param {HTMLElement} badge
 * @param {HTMLElement} panel
 */
export function placeBeside({ frame, editor }, badge, panel) {
  const { clientWidth: width } = document.documentElement;
  const box = editor.getBoundingClientRect();
  const top = Math.max(box.top, 0);
  const bottom = Math.min(box.bottom, innerHeight);
  const level = [top + 4, (top + bottom) / 2, bottom - 4].find((y) => isShowing(editor, frame, box.right - GAP, y));
  if (bottom <= top || level === undefined) return false;

  const card = frame.getBoundingClientRect();
  const edge = Math.min(Math.max(card.right, box.right), box.right + MOST_PADDING);
  badge.classList.toggle("tight", width - edge < WIDEST_BADGE);
  const left = Math.min(Math.max(edge - OVERLAP, box.right + 2), width - badge.offsetWidth - 2);
  // With no room beside the editor, its last corner is the least likely to hold text.
  setPixels(badge, { left, top: left < box.right ? bottom - badge.offsetHeight : level - 4 });
  if (panel.hidden) return true;

  const start = Math.max(Math.min(card.left, box.left), box.left - MOST_PADDING) - GAP;
  const end = left + badge.offsetWidth + GAP;
  const room = { right: width - end - GAP, left: start - GAP };
  const side = room.right >= PANEL.narrowest ? "right" : room.left >= PANEL.narrowest ? "left" : null;
  const across = Math.min(PANEL.widest, side ? room[side] : width - 2 * GAP);
  if (side) {
    // The top does not depend on the panel's height, so that its tabs stay under the pointer.
    const head = Math.max(GAP, Math.min(level - 2 * GAP, innerHeight - PANEL.usual - GAP));
    const height = Math.min(PANEL.tallest, innerHeight - head - GAP);
    setPixels(panel, { left: side === "right" ? end : start - across, top: head, width: across, "max-height": height });
    return true;
  }
  // In a narrow window it goes under the composer, whose buttons must stay within reach, or else over it.
  const under = Math.max(bottom, Math.min(card.bottom, bottom + 2 * MOST_PADDING)) + GAP;
  const [below, above] = [innerHeight - under - GAP, top - 2 * GAP];
  const height = Math.min(PANEL.tallest, Math.max(below, above, PANEL.shortest));
  setPixels(panel, { width: across, "max-height": height, left: Math.max(GAP, Math.min(edge, width - GAP) - across) });
  const wanted = below >= above ? under : top - GAP - panel.offsetHeight;
  setPixels(panel, { top: Math.max(GAP, Math.min(wanted, innerHeight - panel.offsetHeight - GAP)) });
  return true;
}

/**
 * Judged by the colour behind the editor, which holds for every site's themes, custom ones too.
 * @param {Element} editor
 */
export function themeBehind(editor) {
  for (let node = /** @type {Element | null} */ (editor); node; node = node.parentElement) {
    const colour = getComputedStyle(node).backgroundColor;
    const [first, second, third, opacity = 1] = (colour.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
    if (opacity < 0.5) continue;
    // A computed colour is rgb(), color(), or a form such as oklch() that starts with its lightness.
    const scale = /^rgb/.test(colour) ? 255 : /^l/.test(colour) ? 100 : 1;
    const lightness = /^(rgb|color)/.test(colour) ? 0.3 * first + 0.6 * second + 0.1 * third : first;
    return lightness / scale < 0.5 ? "dark" : "light";
  }
  return "light";
}

/**
 * @param {Element} editor
 * @param {Element} frame
 * @param {number} x
 * @param {number} y
 */
function isShowing(editor, frame, x, y) {
  const stack = document.elementsFromPoint(x, y).filter((node) => node.localName !== HOST_TAG);
  return stack.includes(editor) && frame.contains(stack[0]);
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, number>} properties
 */
function setPixels(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, `${Math.round(value)}px`);
}
