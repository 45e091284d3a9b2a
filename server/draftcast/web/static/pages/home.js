import { region } from "/panel/dom.js";
import { accountPage, call } from "../api.js";
import { byId, link, muted, notice, onClick, tag } from "../parts/controls.js";
import { isActive, outcomeOf, progressOf, titleOf } from "../parts/jobs.js";
import { listing } from "../parts/tables.js";
import { keepAsking } from "../parts/timing.js";
import { capitalised, OWN_ZONE, relative, whole } from "../words.js";

/** @import { Account, Job, Me, Token } from "../types.js" */

const MOST_JOBS = 4;
const FAILURE_SHOWN_FOR = 3_600_000; // milliseconds

const drawJobs = region(byId("jobs"));
const showAccounts = listing(
  "account-list",
  [
    [
      "Account",
      "main",
      (/** @type {Account} */ each) => [link(accountPage(each.author), each.author), " ", remarkOn(each)],
    ],
    ["Model", "brief", ({ basis }) => (basis === "personal" ? tag("good", "Personal") : tag("none", "General"))],
    ["Goal", "brief", ({ goal }) => goal && capitalised(goal)],
    ["Latest post", "brief", ({ latest_post_at: time }) => time && relative(time)],
    ["Posts", "number", ({ posts }) => whole(posts)],
    ["Actions", "controls", ({ author }) => link(`/write?${new URLSearchParams({ author })}`, "Try a draft")],
  ],
  { nothing: "No accounts yet.", search: ["Search accounts", ({ author }) => author] },
);

/** @param {Account} account */
function remarkOn(account) {
  if (account.made_up) return tag("even", "Made up");
  if (account.fetch_problem) return link(accountPage(account.author), "Fetch failed", "tag poor");
  return !account.posts && link(`/add?${new URLSearchParams({ author: account.author })}`, "Add its posts", "tag even");
}

async function refresh() {
  /** @type {[Me, Token[]]} */
  const [me, tokens] = await Promise.all([call("GET", "/me"), call("GET", "/tokens")]);
  showAccounts(me.authors);
  byId("accounts").hidden = !me.authors.length;
  byId("demo").hidden = me.authors.some((each) => each.made_up);
  const steps = {
    history: me.authors.some((each) => each.posts && !each.made_up),
    model: me.authors.some((each) => each.basis === "personal" && !each.made_up),
    extension: tokens.some((token) => token.person === me.name),
    password: me.has_password,
  };
  for (const [step, done] of Object.entries(steps)) byId(`step-${step}`).classList.toggle("done", done);
  const dismissed = me.authors.length > 0 && localStorage.getItem("started") === me.name;
  byId("start").hidden = dismissed || Object.values(steps).every(Boolean);
  byId("dismiss").hidden = !me.authors.length;
  byId("dismiss").onclick = () => {
    localStorage.setItem("started", me.name);
    byId("start").hidden = true;
  };
}

/**
 * Those under way, and those that failed lately with no later job of their kind.
 * @param {Job[]} jobs
 */
function showJobs(jobs) {
  const isLast = (/** @type {Job} */ job) =>
    !jobs.some((other) => other.id > job.id && titleOf(other) === titleOf(job));
  const failed = jobs
    .filter((job) => job.state === "failed" && job.error !== "cancelled" && isLast(job))
    .filter((job) => Date.now() - Date.parse(job.finished_at ?? "") < FAILURE_SHOWN_FOR);
  const worthShowing = [...jobs.filter(isActive), ...failed].filter((job) => job.author || job.kind === "import");
  const shown = worthShowing.slice(0, MOST_JOBS);
  byId("activity").hidden = !shown.length;
  drawJobs([JSON.stringify(shown), worthShowing.length], () => [
    ...shown.map((job) =>
      isActive(job) ? progressOf(job) : notice("warning", `${titleOf(job)} failed. ${outcomeOf(job)}`),
    ),
    worthShowing.length > MOST_JOBS && muted("And more."),
  ]);
}

onClick("demo", async () => {
  const { author, sample_draft } = await call("POST", "/demo", { time_zone: OWN_ZONE });
  sessionStorage.setItem("sample draft", sample_draft);
  location.assign(`/write?${new URLSearchParams({ author })}`);
});

/** @type {string | undefined} */
let ended;
keepAsking(async () => {
  /** @type {Job[]} */
  const jobs = await call("GET", "/jobs");
  showJobs(jobs);
  const nowEnded = String(jobs.filter((job) => !isActive(job)).map((job) => job.id));
  if (nowEnded !== ended) await refresh();
  ended = nowEnded;
  return jobs.some(isActive) ? 1000 : 5000;
});
