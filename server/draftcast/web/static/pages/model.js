import { authorPath, call, find } from "../api.js";
import { forecastChart } from "../charts/forecasts.js";
import { byId, empty, figures, fill, load, muted, notice, onClick } from "../parts/controls.js";
import { follow, trainingOf } from "../parts/jobs.js";
import { keepAsking } from "../parts/timing.js";
import { versionsIn } from "../parts/versions.js";
import { percent, whole } from "../words.js";

/** @import { TrackRecord } from "../types.js" */

const author = document.body.dataset.author ?? "";
const path = authorPath(author);
const WARNINGS = {
  skill: "",
  no_skill: "On these posts the model did no better than chance, so your scores stay near 50.",
  too_few_posts: "These are too few posts to tell whether the model does better than chance.",
};

async function trackRecord() {
  const record = await find(`${path}/track-record`);
  if (!record) return [empty("This account has no model of its own in use, so the general one scores its drafts.")];
  const { posts, verdict, pairs, error, baseline_error } = /** @type {TrackRecord} */ (record.summary);
  const factor = (/** @type {number} */ miss) => `${Math.exp(miss).toFixed(2)}×`;
  return [
    muted(`Before it learned from your latest ${whole(posts)} posts, the model forecast them unseen.`),
    figures([
      [pairs === null ? "–" : percent(pairs), "of clear pairs ranked right (chance is 50%)"],
      [factor(error), "its average miss"],
      [factor(baseline_error), "the miss of guessing your usual count"],
    ]),
    WARNINGS[verdict] && notice("warning", WARNINGS[verdict]),
    forecastChart(record.posts, record.goal),
    muted(
      "Each dot is a post, and a perfect forecast would put it on the dashed line. ",
      "A clear pair is two nearby posts of which one did twice as well.",
    ),
  ];
}

const refresh = versionsIn("versions", `${path}/models`, () => load("track-record", trackRecord));

/** @param {number} job */
async function watch(job) {
  await follow(job, byId("training"));
  await refresh();
}

onClick("train", async () => watch((await call("POST", `${path}/train`)).job));

keepAsking(() => refresh().then(() => 5000)).catch((error) => fill("versions", notice("warning", error.message)));
const training = await trainingOf(author);
if (training) await watch(training);
