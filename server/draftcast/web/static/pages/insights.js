import { element } from "/panel/dom.js";
import { accountPage, authorPath, call } from "../api.js";
import { effectsTable } from "../charts/effects.js";
import { periodName, timelineChart } from "../charts/timeline.js";
import { byId, empty, fill, link, load, muted, row, stack } from "../parts/controls.js";
import { outsideLink, quotedPost, scoreTag } from "../parts/posts.js";
import { table } from "../parts/tables.js";
import { amount, average, capitalised, counted, unitOf, whole } from "../words.js";

/** @import { Insights, Lesson, Period, Rerun } from "../types.js" */

const author = document.body.dataset.author ?? "";
const network = capitalised(author.split(":")[0]);

/** @type {Record<string, string>} */
const TITLES = {
  formats: "With",
  topics: "About",
  hashtags: "With",
  words: "With",
  pairs: "With",
  hours: "From",
  days: "On",
};

/** @param {Insights} insights */
function lessons({ lessons, posts, studied, goal, groups }) {
  const add = link(`/add?${new URLSearchParams({ author })}`, "Add posts");
  if (!posts)
    return [empty(`No original post has a count of ${unitOf(goal)} yet. Counts take two days to settle. `, add)];
  if (!studied) return [empty("It takes 30 different original posts to tell what helps and hurts. ", add)];
  if (lessons.length) {
    const caveat = muted(`From ${whole(studied)} of your posts. These are patterns in your past, not promises.`);
    return [element("div", { class: "lessons" }, ...lessons.map((each) => lesson(each, goal))), caveat];
  }
  const anyClear = Object.values(groups).some(({ effects }) => effects.some(({ verdict }) => verdict !== "unclear"));
  const why = anyClear
    ? "What stands out, below, is small or has had its day"
    : "No format, subject or time stands out from chance";
  return [
    element("p", { class: "headline" }, "There is no habit to change yet."),
    element("p", {}, `${why}, across your ${whole(studied)} posts. Vary how you post, and look again as more come in.`),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {string} goal
 */
function lesson({ direction, title, evidence, example }, goal) {
  return element(
    "article",
    { class: direction === "more" ? "good" : "poor" },
    element("h3", {}, title),
    element("p", {}, evidence),
    element("blockquote", {}, quotedPost(example.text, example, amount(example.count, goal))),
  );
}

async function reruns() {
  /** @type {{goal: string, reruns: Rerun[]}} */
  const { goal, reruns } = await call("GET", `${authorPath(author)}/reruns`);
  if (!reruns.length) return [empty("None for now: your best posts are recent, or belong to their day.")];
  return [element("div", { class: "stack ruled" }, ...reruns.map((each) => rerun(each, goal)))];
}

/**
 * @param {Rerun} rerun
 * @param {string} goal
 */
function rerun({ post, draft, has_media, score, composer }, goal) {
  const brought = new URLSearchParams({ draft, ...(has_media && { "has-media": "" }) });
  const facts = [
    score.scorable && scoreTag(score.score, "Score today"),
    `got ${amount(post.count, goal)}`,
    has_media && "attach its image or video again",
  ];
  const actions = row(
    link(`/write?${new URLSearchParams({ author })}#${brought}`, "Edit", "button"),
    outsideLink(composer, `Open in ${network}`, "button"),
  );
  return element("div", { class: "spread rerun" }, quotedPost(draft, post, ...facts), actions);
}

/** @param {Insights} insights */
function showTimeline(insights) {
  const { periods, step, goal, posts, later_parts, lately } = insights;
  const values = table(
    [
      ["Starting", "main", (/** @type {Period} */ period) => periodName(period, step)],
      ["Posts", "number", (period) => whole(period.posts)],
      ["Typical", "number", (period) => average(period.typical)],
      ["Middle half", "number", ({ low, high }) => `${average(low)} to ${average(high)}`],
    ],
    periods.toReversed(),
  );
  fill(
    "timeline",
    lately && element("p", { class: "headline" }, lately),
    timelineChart(insights),
    muted(
      `The line is the typical post’s ${unitOf(goal)}, smoothed where a ${step} has few posts. `,
      `About half of your ${counted(posts, "original post")} fall within the band.`,
      later_parts > 0 && ` Not counted: ${whole(later_parts)} that followed another within minutes, as in a thread.`,
    ),
    element("details", {}, element("summary", {}, "Show as a table"), values),
  );
  byId("results").hidden = false;
}

/** @param {Insights} insights */
function showFindings({ groups, goal, time_zone }) {
  const zone = () => muted(`In ${time_zone}. `, link(`${accountPage(author)}/settings`, "Change the time zone"));
  const folded = [];
  let [tested, clear] = [0, 0];
  for (const [group, title] of Object.entries(TITLES)) {
    const found = groups[group].effects.filter(({ verdict }) => verdict !== "unclear");
    const unclear = groups[group].effects.filter(({ verdict }) => verdict === "unclear");
    const shown = (/** @type {typeof found} */ effects) =>
      stack(effectsTable(title, effects), group === "hours" && zone());
    fill(`${group}-effects`, found.length > 0 && shown(found));
    byId(group).hidden = !found.length;
    const name = element("h3", {}, byId(`${group}-title`).textContent);
    if (unclear.length) folded.push(element("div", { class: "card" }, name, shown(unclear)));
    tested += groups[group].tested;
    clear += found.length;
  }
  fill(
    "method",
    `Of ${whole(tested)} formats, subjects, words and times, ${clear ? "these stand" : "none stands"} out from chance. `,
    `Each change is in ${unitOf(goal)}, against the posts around it, so that a growing audience takes no credit.`,
  );
  fill("unclear", ...folded);
  byId("chance").hidden = !folded.length;
  byId("findings").hidden = !tested;
}

load("lessons", async () => {
  /** @type {Insights} */
  const insights = await call("GET", `${authorPath(author)}/insights`);
  if (insights.posts) showTimeline(insights);
  if (insights.studied) {
    showFindings(insights);
    byId("again").hidden = false;
    fill("reruns", element("p", { class: "muted loading" }, "Loading…"));
    load("reruns", reruns);
  }
  return lessons(insights);
});
