import { element } from "/panel/dom.js";
import { accountPage, authorPath, call, find } from "../api.js";
import { forecastChart } from "../charts/forecasts.js";
import { byId, empty, figures, fill, link, load, muted, notice, onClick, stack } from "../parts/controls.js";
import { follow, trainingOf } from "../parts/jobs.js";
import { proofOf } from "../parts/proof.js";
import { keepAsking } from "../parts/timing.js";
import { versionsIn } from "../parts/versions.js";
import { percent, whole } from "../words.js";

/** @import { TrackRecord } from "../types.js" */

const author = document.body.dataset.author ?? "";
const path = authorPath(author);

async function trackRecord() {
  const record = await find(`${path}/track-record`);
  if (!record) return [empty("This account has no model of its own in use, so the general one scores its drafts.")];
  return [
    ...proofOf(record.proof),
    muted(
      `Before it learned from your latest ${whole(record.summary.posts)} posts, the model forecast them unseen. `,
      link(`${accountPage(author)}/results`, "See each post’s result"),
    ),
    element("details", {}, element("summary", {}, "Show the statistics"), stack(...statistics(record))),
  ];
}

/** @param {{summary: TrackRecord, goal: string, posts: Parameters<typeof forecastChart>[0]}} record */
function statistics({ summary: { pairs, error, baseline_error }, goal, posts }) {
  const factor = (/** @type {number} */ miss) => `${Math.exp(miss).toFixed(2)}×`;
  const isCloser = factor(error) !== factor(baseline_error) && error < baseline_error;
  return [
    figures([
      [
        pairs === null ? "–" : percent(pairs),
        "right picks, where one post did twice as well as another (chance is 50%)",
      ],
      [factor(error), "its usual miss"],
      [factor(baseline_error), "the miss of guessing your recent average"],
    ]),
    element(
      "p",
      {},
      isCloser
        ? "Its forecasts come closer than that guess. "
        : "Its forecasts come no closer than that guess, so read the range and not the exact count. ",
      "A score says only which of two drafts is the better bet, and the sentence above is the test of that.",
    ),
    forecastChart(posts, goal),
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
