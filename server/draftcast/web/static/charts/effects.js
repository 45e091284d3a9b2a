import { element } from "/panel/dom.js";
import { whole } from "../words.js";
import { linear, shape } from "./drawing.js";

/** @import { Effect } from "../types.js" */

/** @type {Record<string, string>} */
const VERDICTS = { helps: "Helps", hurts: "Hurts", unclear: "Could be chance" };

/** @param {number} ratio */
function change(ratio) {
  const points = Math.round(100 * (ratio - 1));
  return ratio >= 2 ? `${ratio.toFixed(1)}×` : `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}%`;
}

/**
 * A row for each effect, with its interval drawn around a line for no difference.
 * @param {string} subject
 * @param {Effect[]} effects
 */
export function effectsTable(subject, effects) {
  const reach = Math.max(Math.log(2), ...effects.flatMap(({ low, high }) => [-Math.log(low), Math.log(high)]));
  const scale = linear(-reach, reach, 0, 100);
  const x = (/** @type {number} */ ratio) => `${scale(Math.log(ratio))}%`;

  const rows = effects.map(({ name, posts, ratio, low, high, verdict }) => {
    const interval = shape(
      "svg",
      { role: "img" },
      shape("title", {}, `${VERDICTS[verdict]}: between ${change(low)} and ${change(high)}`),
      shape("line", { class: "zero", x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
      shape("line", { class: "range", x1: x(low), x2: x(high), y1: "50%", y2: "50%" }),
      shape("circle", { cx: x(ratio), cy: "50%", r: 4 }),
    );

    const cells = [
      element("td", { class: "number muted" }, whole(posts)),
      element("td", {}, interval),
      element("td", { class: "number" }, change(ratio)),
    ];
    return element("tr", { class: verdict }, element("th", { scope: "row" }, element("bdi", {}, name)), ...cells);
  });
  const titles = [
    element("th", { scope: "col" }, subject),
    element("th", { scope: "col", class: "number" }, "Posts"),
    element("th", { scope: "col" }, "Effect"),
    element("th", { scope: "col", class: "number" }, "Change"),
  ];
  const head = element("thead", {}, element("tr", {}, ...titles));
  return element("table", { class: "effects" }, head, element("tbody", {}, ...rows));
}
