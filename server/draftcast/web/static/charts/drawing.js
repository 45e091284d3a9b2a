// What the charts share. Counts are drawn on a scale of log(1 + count), since one post may get a hundred times another's.

import { element } from "/panel/dom.js";
import { brief } from "../words.js";

/** @typedef {(value: number) => number} Scale */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Area */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * Drawn again at each new size, so that its text keeps its own.
 * @param {string} description
 * @param {(area: Area) => Node[]} draw
 */
export function chart(description, draw, { titledAxes = false } = {}) {
  const node = element("div", { class: titledAxes ? "chart square" : "chart", role: "img", "aria-label": description });
  new ResizeObserver(([{ contentRect: size }]) => {
    const room = titledAxes ? 20 : 0;
    const area = { left: 42 + room, right: size.width - 14, top: 10, bottom: size.height - 26 - room };
    node.replaceChildren(shape("svg", {}, ...draw(area)));
  }).observe(node);
  return node;
}

/** @type {(low: number, high: number, from: number, to: number) => Scale} */
export const linear = (low, high, from, to) => (value) =>
  from + (to - from) * (high > low ? (value - low) / (high - low) : 0.5);

/**
 * Round counts that span the values, the first and last being the axis's ends.
 * @param {number[]} values
 */
export function countTicks(values) {
  const [low, high] = [Math.min(...values), Math.max(...values, 1)];
  const ladders = [[1, 2, 5], [1, 3], [1]].map((steps) => {
    const all = [0, ...Array.from({ length: 14 }, (_, power) => steps.map((step) => step * 10 ** power)).flat()];
    const first = all.findLastIndex((tick) => tick <= low);
    const last = all.findIndex((tick) => tick >= high);
    return all.slice(first, Math.max(last, first + 1) + 1);
  });
  return ladders.find((ticks) => ticks.length <= 8) ?? ladders[2];
}

/**
 * @param {number[]} ticks
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
export function countScale(ticks, from, to) {
  const scale = linear(Math.log1p(ticks[0]), Math.log1p(ticks[ticks.length - 1]), from, to);
  return (count) => scale(Math.log1p(count));
}

/** @type {(ticks: number[], y: Scale, area: Area) => Node[]} */
export const countAxis = (ticks, y, { left, right }) =>
  ticks.flatMap((tick) => [
    shape("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    shape("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, brief(tick)),
  ]);
