// Reads and replaces the text of the three kinds of editor: a textarea, Draft.js and TipTap.

import { pause } from "../panel/coach.js";
import { textareaEditor } from "../panel/textarea.js";

/** @import { Draft, Editor } from "../panel/types.js" */

const SETTLING_TIME = 80; // milliseconds for an editor to take in a selection or a paste

/**
 * @param {HTMLElement} element
 * @param {() => Omit<Draft, "text">} details
 * @returns {Editor}
 */
export function editorFor(element, details) {
  if (element instanceof HTMLTextAreaElement) return textareaEditor(element, details);
  return {
    element,
    read: () => ({ ...details(), text: richText(element) }),
    // Pasting is the one edit that both libraries take whole, in both browsers.
    async replace(text) {
      const before = richText(element);
      element.focus();
      await pause(SETTLING_TIME); // on focus, an editor restores the selection that it last had
      getSelection()?.selectAllChildren(element);
      await pause(SETTLING_TIME);
      if (!element.matches(":focus") || getSelection()?.isCollapsed || richText(element) !== before) return;
      element.dispatchEvent(new CustomEvent("draftcast-paste", { detail: text }));
      await pause(SETTLING_TIME);
    },
  };
}

/**
 * `innerText` would double the blank lines.
 * @param {HTMLElement} element
 */
function richText(element) {
  return [...element.querySelectorAll('[data-block="true"], :scope > p')].map(textOf).join("\n");
}

/**
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLImageElement) return node.alt; // an emoji drawn as a picture
  // Both libraries pad an empty line with a break that is no part of the text.
  if (node instanceof HTMLBRElement) return node.matches("[data-text], .ProseMirror-trailingBreak") ? "" : "\n";
  return [...node.childNodes].map(textOf).join("");
}
