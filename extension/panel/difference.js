import { element } from "./dom.js";

/** @import { Child } from "./dom.js" */

const CONTEXT = 8; // pieces (words and the spaces between) kept on each side of a difference

/**
 * Shows `text` by how it differs from `other`: the stretch that differs in bold, or struck out where only `other`
 * has it, between a few of the words that they share.
 * @param {string} text
 * @param {string} other
 * @returns {Child[]}
 */
export function difference(text, other) {
  if (text === other) return [text];
  const [own, others] = [text, other].map((each) => each.split(/(\s+)/));
  const start = sharedLength(own, others);
  const end = sharedLength(own.slice(start).reverse(), others.slice(start).reverse());
  if (start + end === 0) return [text];
  /** @param {string[]} pieces */
  const middle = (pieces) => pieces.slice(start, pieces.length - end).join("");
  return [
    start > CONTEXT && "…",
    own.slice(Math.max(0, start - CONTEXT), start).join(""),
    middle(own) ? element("ins", {}, middle(own)) : element("del", {}, middle(others)),
    own.slice(own.length - end, own.length - end + CONTEXT).join(""),
    end > CONTEXT && "…",
  ];
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
function sharedLength(one, other) {
  const firstDifference = one.findIndex((piece, at) => piece !== other[at]);
  return firstDifference < 0 ? one.length : firstDifference;
}
