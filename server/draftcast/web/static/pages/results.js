import { rounded, toneOf } from "/panel/dial.js";
import { element, region } from "/panel/dom.js";
import { accountPage, authorPath, call } from "../api.js";
import { byId, control, empty, fill, link, load, messagesOf, muted, tag } from "../parts/controls.js";
import { follow, trainingOf } from "../parts/jobs.js";
import { quotedPost, scoreTag } from "../parts/posts.js";
import { proofOf } from "../parts/proof.js";
import { PAGE_SIZE, pager, table } from "../parts/tables.js";
import { latest } from "../parts/timing.js";
import { amount, counted, percent, range, whole } from "../words.js";

/** @import { Column } from "../parts/tables.js" */
/** @import { Result, Review } from "../types.js" */

const LATEST_POSTS = 2;
/** @type {Record<string, string>} */
const KINDS = { original: "Original posts", reply: "Replies", thread: "Later parts of threads" };
/** @type {Record<string, [name: string, tone: string]>} */
const OUTCOMES = { below: ["Worse", "poor"], within: ["As expected", "even"], above: ["Better", "good"] };

const author = document.body.dataset.author ?? "";
const path = `${authorPath(author)}/results`;
const kind = control("kind");
const drawResults = region(byId("results"));
const refreshResults = latest(askForResults, showResults);
let offset = 0;

async function showReview() {
  /** @type {Review} */
  const review = await call("GET", `${path}/review${kind.value && `?kind=${kind.value}`}`);
  const { kinds, proof, held_out } = review;
  if (kinds.length !== kind.childElementCount) fill("kind", ...kinds.map((each) => new Option(KINDS[each], each)));
  kind.value = review.kind;
  kind.hidden = kinds.length < 2;
  showOutcomes(review);
  showSpans(review);
  byId("surprises").hidden = !proof;
  fill("better", ...surprises(review.better, "None of your recent posts went above its range."));
  fill("worse", ...surprises(review.worse, "None of your recent posts fell below its range."));
  if (kinds.length) await turnTo(0);
  if (!proof)
    return [kinds.length ? empty("Your posts have forecasts. Their counts take two days to settle.") : none()];
  const which = held_out === proof.posts ? "These are" : `${whole(held_out)} of these are`;
  const tests = `${which} test posts: they were hidden from your model while it first learned, and then forecast.`;
  return [...proofOf(proof), held_out > 0 && muted(tests)];
}

function none() {
  return empty(
    "No results yet. The first come when your model is ",
    link(`${accountPage(author)}/model`, "trained"),
    ", which takes 30 posts. Every new post that you ",
    link(`/add?${new URLSearchParams({ author })}`, "add"),
    " is forecast too, and shown here beside what it got.",
  );
}

/** @param {Review} review */
function showOutcomes({ outcomes }) {
  const total = Object.values(outcomes).reduce((sum, count) => sum + count, 0);
  const present = Object.entries(OUTCOMES).filter(([outcome]) => outcomes[outcome]);
  const shares = present.map(([outcome, [, tone]]) => {
    const share = element("span", { class: tone });
    share.style.flexGrow = String(outcomes[outcome]);
    return share;
  });
  const keys = present.map(([outcome, [name, tone]]) =>
    element("span", { class: tone }, `${name}: ${whole(outcomes[outcome])}`),
  );
  byId("ranges").hidden = !total;
  fill(
    "outcomes",
    element("p", { class: "headline" }, `${whole(outcomes.within ?? 0)} of ${counted(total, "post")} did as expected.`),
    element("div", { class: "shares" }, ...shares),
    element("p", { class: "legend" }, ...keys),
    muted(`That is ${percent((outcomes.within ?? 0) / total)}. The aim is 80%, and small counts often give more.`),
  );
}

/** @param {Review} review */
function showSpans({ spans }) {
  byId("forward").hidden = !spans.length;
  if (control("span").value) return;
  const group = (/** @type {string} */ period, /** @type {string} */ label) => {
    const own = spans.filter((span) => span.period === period);
    return element("optgroup", { label }, ...own.map((it) => new Option(it.name, `period=${period}&day=${it.start}`)));
  };
  fill("span", group("week", "Weeks"), group("month", "Months"));
  linkSummary();
}

function linkSummary() {
  const chosen = new URLSearchParams(control("span").value);
  for (const id of ["open-summary", "download-summary"])
    byId(id).setAttribute("href", `/api/v1${path}/summary?${chosen}`);
  const name = `${author.replace(":", "-")}-${chosen.get("period")}-${chosen.get("day")}.html`;
  byId("download-summary").setAttribute("download", name);
}

/**
 * @param {Result[]} results
 * @param {string} nothing
 */
function surprises(results, nothing) {
  return results.length ? results.map(told) : [empty(nothing)];
}

/** @param {Result} result */
function told(result) {
  const { typed, score, actual, so_far, goal, forecast } = result;
  const count = actual ?? so_far;
  const got = count !== null && element("strong", {}, `got ${amount(count, goal)}${actual === null ? " so far" : ""}`);
  return quotedPost(typed, result, scoreTag(score), got, forecast[goal] && `expected ${expected(result)}`);
}

/** @param {Result} result */
function expected({ forecast, goal }) {
  return forecast[goal] ? range(forecast[goal], goal) : "";
}

/** @param {number} to */
function turnTo(to) {
  offset = to;
  return refreshResults(0);
}

function askForResults() {
  return call(
    "GET",
    `${path}?${new URLSearchParams({ kind: kind.value, limit: `${PAGE_SIZE}`, offset: `${offset}` })}`,
  );
}

/** @param {{total: number, results: Result[]}} page */
function showResults({ total, results }) {
  /** @type {Column<Result>[]} */
  const columns = [
    ["Post", "main", describe],
    ["Score", "number", ({ score }) => element("span", { class: `toned ${toneOf(score)}` }, `${rounded(score)}`)],
    ["Expected", "number", expected],
    ["Got", "number", ({ actual, so_far }) => (actual !== null ? whole(actual) : so_far !== null && whole(so_far))],
    ["Outcome", "brief", outcomeTag],
  ];
  const turn = (/** @type {number} */ to) => turnTo(to).then(() => byId("history").scrollIntoView());
  if (!offset) fill("latest", ...results.slice(0, LATEST_POSTS).map(told));
  for (const id of ["beside", "history"]) byId(id).hidden = false;
  drawResults([results], () => [table(columns, results), pager(offset, total, turn)]);
}

/** @param {Result} result */
function describe(result) {
  const { typed, held_out, basis, left_out } = result;
  return quotedPost(
    typed,
    result,
    held_out && "Test post",
    basis === "pooled" && "General model",
    left_out && "Left out",
  );
}

/** @param {Result} result */
function outcomeTag({ outcome, actual, so_far }) {
  if (outcome) return tag(outcome === "within" ? "" : OUTCOMES[outcome][1], OUTCOMES[outcome][0]);
  return actual === null && tag("", so_far === null ? "No count" : "Still counting");
}

kind.addEventListener("change", () => load("proof", showReview));
byId("span").addEventListener("change", linkSummary);
await load("proof", showReview);

// An account's first results come with its first model.
const training = await trainingOf(author);
if (training) {
  await follow(training, messagesOf(byId("proof")));
  await load("proof", showReview);
}
