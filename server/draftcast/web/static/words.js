// Numbers and times as the pages write them.

/** @import { Forecast } from "./types.js" */

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const RELATIVE = new Intl.RelativeTimeFormat("en");
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const MINUTES_IN = [
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

/** @type {(value: number) => string} */
export const whole = (value) => Math.round(value).toLocaleString();

/** @type {(value: number) => string} */
export const brief = (value) => value.toLocaleString("en", { notation: "compact", maximumFractionDigits: 1 });

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(goal: string) => string} */
export const unitOf = (goal) => (goal === "engagement" ? "interactions" : goal);

/** @type {(value: number) => string} With a decimal where it is small. */
export const average = (value) => value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 });

/** @type {(value: number, goal: string) => string} */
export function amount(value, goal) {
  const one = goal === "replies" ? "reply" : unitOf(goal).slice(0, -1);
  return `${average(value)} ${average(value) === "1" ? one : unitOf(goal)}`;
}

/** @type {(time: string) => string} */
export const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @type {(time: string, timeZone?: string) => string} */
export const moment = (time, timeZone) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short", timeZone });

/**
 * "3 hours ago" or "in 2 days"; a date once it is over a month away.
 * @param {string} time
 */
export function relative(time) {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  if (Math.abs(minutes) > 31 * 1440) return day(time);
  const [unit, size] = MINUTES_IN.find(([, size]) => Math.abs(minutes) >= size) ?? [];
  return unit && size ? RELATIVE.format(Math.round(minutes / size), unit) : "just now";
}

/**
 * @param {Forecast} forecast
 * @param {string} goal
 */
export function range({ low, high }, goal) {
  return `${whole(low) === whole(high) ? "" : `${whole(low)} to `}${amount(Math.round(high), goal)}`;
}
