/** @import { Draft, Editor } from "./types.js" */

/**
 * @param {HTMLTextAreaElement} element
 * @param {() => Omit<Draft, "text">} details The author, whether media is attached, and so on.
 * @returns {Editor}
 */
export function textareaEditor(element, details) {
  return {
    element,
    read: () => ({ ...details(), text: element.value }),
    replace(text) {
      element.focus();
      element.select();
      // Unlike setting the value, this reaches React's state and the browser's undo history.
      if (element.matches(":focus")) document.execCommand("insertText", false, text);
    },
  };
}
