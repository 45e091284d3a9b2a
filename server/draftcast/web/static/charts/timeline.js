import { amount, counted } from "../words.js";
import { chart, countAxis, countScale, countTicks, linear, shape } from "./drawing.js";

/** @import { Insights, Period } from "../types.js" */

const LABEL_WIDTH = 110; // pixels
const DAY = 86_400_000;

/**
 * @param {Period} period
 * @param {Insights["step"]} step
 */
export function periodName({ start }, step) {
  const date = new Date(start);
  if (step === "year") return String(date.getUTCFullYear());
  if (step === "quarter") return `Q${date.getUTCMonth() / 3 + 1} ${date.getUTCFullYear()}`;
  const day = step === "month" ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day, month: "short", year: "numeric", timeZone: "UTC" });
}

/**
 * Each period's median post as a line, over a band for the middle half.
 * @param {Insights} insights
 */
export function timelineChart({ periods, step, goal }) {
  const times = periods.map(({ start }) => Date.parse(start));
  const ticks = countTicks(periods.flatMap(({ low, high }) => [low, high]));
  const said = (/** @type {Period} */ period) =>
    `${periodName(period, step)}: typically ${amount(period.typical, goal)}, over ${counted(period.posts, "post")}`;

  return chart(`From ${said(periods[0])}, to ${said(periods[periods.length - 1])}.`, (area) => {
    const [first, last] = [times[0], times[times.length - 1]];
    const x = linear(first, last, area.left + 6, area.right - 6);
    const y = countScale(ticks, area.bottom, area.top);
    const line = (/** @type {"low" | "typical" | "high"} */ level) =>
      periods.map((period, at) => `${x(times[at])},${y(period[level])}`);
    const labels = dateTicks(first, last, (area.right - area.left) / LABEL_WIDTH).map(([time, text]) => {
      const anchor = x(time) > area.right - 25 ? "end" : "middle";
      return shape("text", { x: x(time), y: area.bottom + 20, "text-anchor": anchor }, text);
    });
    const points = periods.map((period, at) =>
      shape(
        "circle",
        { class: "point", cx: x(times[at]), cy: y(period.typical), r: 2.5 },
        shape("title", {}, said(period)),
      ),
    );
    return [
      ...countAxis(ticks, y, area),
      shape("polygon", { class: "band", points: [...line("high"), ...line("low").reverse()].join(" ") }),
      shape("polyline", { class: "trend", points: line("typical").join(" ") }),
      ...labels,
      ...points,
    ];
  });
}

/**
 * The starts of years, months or days, whichever the span has several of.
 * @param {number} first
 * @param {number} last
 * @param {number} most
 * @returns {[number, string][]}
 */
function dateTicks(first, last, most) {
  const days = Array.from({ length: (last - first) / DAY + 1 }, (_, at) => new Date(first + at * DAY));
  const months = days.filter((date) => date.getUTCDate() === 1);
  const years = months.filter((date) => date.getUTCMonth() === 0);
  /** @type {[Date[], Intl.DateTimeFormatOptions][]} */
  const choices = [
    [years, { year: "numeric" }],
    [months, { month: "short", year: "numeric" }],
    [days, { dateStyle: "medium" }],
  ];
  const [dates, format] = choices.find(([dates]) => dates.length > 2) ?? choices[2];
  const every = Math.ceil(dates.length / Math.max(Math.round(most), 2));
  return dates
    .filter((_, at) => at % every === 0)
    .map((date) => [date.getTime(), date.toLocaleDateString(undefined, { ...format, timeZone: "UTC" })]);
}
