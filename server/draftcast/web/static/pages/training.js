import { element, region } from "/panel/dom.js";
import { authorPath, call } from "../api.js";
import { action, byId, control, figures, fill, muted, notice, onClick, onSubmit, tag } from "../parts/controls.js";
import { isActive, outcomeOf, progressOf, titleOf } from "../parts/jobs.js";
import { listing } from "../parts/tables.js";
import { keepAsking } from "../parts/timing.js";
import { versionsIn } from "../parts/versions.js";
import { capitalised, counted, relative, whole } from "../words.js";

/** @import { Job } from "../types.js" */

const MOST_JOBS = 1000;
const TONES = { queued: "none", running: "even", done: "good", failed: "poor" };

const recipeChoice = /** @type {HTMLDetailsElement} */ (byId("recipe-choice"));
const drawStatus = region(byId("status"));
const showVersions = versionsIn("versions", "/network/models");
const showJobs = listing(
  "jobs",
  [
    ["Job", "main", describe],
    [
      "State",
      "brief",
      (job) => (job.error === "cancelled" ? tag("none", "Cancelled") : tag(TONES[job.state], capitalised(job.state))),
    ],
    ["Asked", "brief", (job) => relative(job.created_at)],
    ["Actions", "controls", (job) => (isActive(job) ? step(job, "cancel") : canRetry(job) && step(job, "retry"))],
  ],
  { nothing: "No jobs.", search: ["Search jobs", titleOf] },
);

/** @param {Job} job An import's files are deleted when it ends. */
function canRetry({ state, kind }) {
  return state === "failed" && kind !== "import";
}

/** @param {Job} job */
function describe(job) {
  if (job.state === "running") return [progressOf(job), job.worker && muted(`On ${job.worker}`)];
  return [element("strong", {}, titleOf(job)), !isActive(job) && job.error !== "cancelled" && muted(outcomeOf(job))];
}

/**
 * @param {Job} job
 * @param {"cancel" | "retry"} verb
 */
function step(job, verb) {
  return action(capitalised(verb), `job ${job.id}`, async () => {
    await call("POST", `/jobs/${job.id}/${verb}`);
    await refresh();
  });
}

async function refresh() {
  const state = control("state").value;
  const filter = state === "cancelled" ? "cancelled=true" : state && `state=${state}&cancelled=false`;
  /** @type {[any, Job[]]} */
  const [queue, jobs] = await Promise.all([call("GET", "/queue"), call("GET", `/jobs?limit=${MOST_JOBS}&${filter}`)]);
  if (state === control("state").value) showJobs(jobs);
  showStatus(queue);
  await showVersions();
}

/** @param {{runner: string, redis_problem: string | null, jobs: Record<string, number>, processes: {name: string, role: string}[]}} queue */
function showStatus({ runner, redis_problem, jobs, processes }) {
  const named = (/** @type {string} */ role) => processes.filter((each) => each.role === role).map(({ name }) => name);
  const [workers, schedulers] = [named("worker"), named("scheduler")];
  drawStatus([JSON.stringify([redis_problem, jobs, workers, schedulers])], () => [
    figures([
      ...["running", "queued", "failed", "cancelled", "done"].map(
        (state) => /** @type {[string, string]} */ ([whole(jobs[state] ?? 0), state]),
      ),
      [whole(workers.length), workers.length === 1 ? "worker" : "workers"],
    ]),
    workers.length > 0 && muted(`Jobs run ${runner === "rq" ? "through Redis" : "locally"}, on ${workers.join(", ")}.`),
    redis_problem && notice("warning", `Redis cannot be reached, so jobs wait. ${redis_problem}`),
    !workers.length && notice("warning", "No worker is running, so jobs wait."),
    !schedulers.length && notice("warning", "No scheduler is running, so nothing is retrained or fetched by itself."),
  ]);
}

/** @param {{every_hours: number | null, next_at: string | null}} schedule */
function showSchedule({ every_hours, next_at }) {
  const [select, hours] = [control("every"), String(every_hours ?? "")];
  if (!select.querySelector(`[value="${hours}"]`)) select.prepend(new Option(`Every ${hours} hours`, hours));
  select.value = hours;
  fill("next-run", next_at ? `Next: ${relative(next_at)}.` : "Models are retrained only when someone asks.");
}

/**
 * A recipe counts only while it is on show, and for one request.
 * @param {string} path
 * @param {object} [body]
 */
async function train(path, body) {
  const recipe = (recipeChoice.open && control("recipe").value) || null;
  const answer = await call("POST", path, { ...body, recipe });
  control("recipe").value = "";
  await refresh();
  return { ...answer, queued: `queued for training${recipe ? `, with the recipe ${recipe}` : ""}.` };
}

recipeChoice.addEventListener("toggle", () => recipeChoice.open || (control("recipe").value = ""));

for (const which of ["stale", "all", "network"]) {
  onClick(which, async () => {
    const { jobs, queued } = await train("/train", { which });
    return jobs.length ? `${counted(jobs.length, "model")} ${queued}` : "No model needs training.";
  });
}

onSubmit("retrain-one", async () => {
  const author = control("author").value.trim();
  return `${author} is ${(await train(`${authorPath(author)}/train`)).queued}`;
});

onSubmit("set-schedule", async () => {
  showSchedule(await call("PUT", "/schedule", { every_hours: Number(control("every").value) || null }));
  return "Saved.";
});

byId("state").addEventListener("change", refresh);
keepAsking(async () => void showSchedule(await call("GET", "/schedule")));
keepAsking(() => refresh().then(() => 1500));
