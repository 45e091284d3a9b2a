import { brief, day, unitOf, whole } from "../words.js";
import { chart, countAxis, countScale, countTicks, shape } from "./drawing.js";

/**
 * What each post got against what was forecast. A perfect forecast lies on the diagonal.
 * @param {{created_at: string, predicted: number, actual: number}[]} posts
 * @param {string} goal
 */
export function forecastChart(posts, goal) {
  const unit = unitOf(goal);
  const up = countTicks(posts.flatMap(({ predicted, actual }) => [predicted, actual]));
  const along = countTicks(posts.map(({ predicted }) => predicted));
  const [low, high] = [Math.max(along[0], up[0]), Math.min(along[along.length - 1], up[up.length - 1])];

  /** @param {import("./drawing.js").Area} area */
  function draw(area) {
    const [x, y] = [countScale(along, area.left, area.right), countScale(up, area.bottom, area.top)];
    const centred = { "text-anchor": "middle" };
    const points = posts.map(({ created_at, predicted, actual }) => {
      const title = shape("title", {}, `${day(created_at)}: forecast ${whole(predicted)}, got ${whole(actual)}`);
      return shape("circle", { class: "point faint", cx: x(predicted), cy: y(actual), r: 3.5 }, title);
    });
    return [
      ...countAxis(up, y, area),
      ...along.map((tick) => shape("text", { x: x(tick), y: area.bottom + 18, ...centred }, brief(tick))),
      shape("text", { x: (area.left + area.right) / 2, y: area.bottom + 40, ...centred }, `Forecast ${unit}`),
      shape("text", { transform: `translate(12 ${area.bottom / 2}) rotate(-90)`, ...centred }, `Actual ${unit}`),
      shape("line", { class: "diagonal", x1: x(low), y1: y(low), x2: x(high), y2: y(high) }),
      ...points,
    ];
  }

  return chart(`Actual against forecast ${unit}, for ${posts.length} posts.`, draw, { titledAxes: true });
}
