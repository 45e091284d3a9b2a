// Jobs in words, and following one to its end.

import { element, region } from "/panel/dom.js";
import { call } from "../api.js";
import { capitalised, whole } from "../words.js";
import { muted, notice } from "./controls.js";
import { keepAsking } from "./timing.js";

/** @import { Job } from "../types.js" */

const BETWEEN_LOOKS = 700; // milliseconds

/** @param {Job} job */
export function titleOf({ kind, author }) {
  /** @type {Record<string, string>} */
  const titles = {
    train: `Training ${author ?? "the response model"}`,
    import: "Importing files",
    sync: `Fetching the posts of ${author}`,
    retrain: "Looking for stale models",
    trends: "Recording trends",
  };
  return titles[kind] ?? capitalised(kind);
}

/** @type {(job: Job) => boolean} */
export const isActive = ({ state }) => state === "queued" || state === "running";

/** @type {(job: Job) => string} */
export const outcomeOf = (job) => job.message ?? job.result?.summary ?? "";

/**
 * @param {string} title
 * @param {string} activity
 * @param {number} [share] Unknown if left out.
 */
export function progressBar(title, activity, share) {
  const bar = element("progress", { "aria-label": title, ...(share !== undefined && { value: String(share) }) });
  return element("div", { class: "job" }, element("strong", {}, title), bar, muted(activity));
}

/** @param {Job} job */
export function progressOf(job) {
  if (job.state === "queued") return progressBar(titleOf(job), "Waiting for its turn", 0);
  const { activity = "Starting", done = 0, total = 0 } = job.progress ?? {};
  const count = total ? `: ${whole(done)} of ${whole(total)}` : done ? `: ${whole(done)}` : "";
  return progressBar(titleOf(job), activity + count, total && done ? done / total : undefined);
}

/**
 * The id of the author's training, if one is under way.
 * @param {string | undefined} author
 */
export async function trainingOf(author) {
  /** @type {Job[]} */
  const jobs = await call("GET", "/jobs").catch(() => []);
  return jobs.find((job) => job.kind === "train" && job.author === author && isActive(job))?.id;
}

/**
 * Shows a job's progress in `place`, and then its outcome. Resolves to the job as it ended.
 * @param {number} id
 * @param {HTMLElement} place
 */
export async function follow(id, place) {
  const draw = region(place);
  let job = /** @type {Job} */ ({});
  await keepAsking(async () => {
    job = await call("GET", `/jobs/${id}`);
    if (!isActive(job)) return;
    draw([job.state, JSON.stringify(job.progress)], () => [progressOf(job)]);
    return BETWEEN_LOOKS;
  });
  const outcome = notice(job.state === "done" ? "done" : "warning", outcomeOf(job));
  outcome.role = "status";
  place.replaceChildren(outcome);
  return job;
}
