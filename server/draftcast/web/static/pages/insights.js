import { element } from "/panel/dom.js";
import { accountPage, authorPath, call } from "../api.js";
import { effectsTable } from "../charts/effects.js";
import { periodName, timelineChart } from "../charts/timeline.js";
import { byId, empty, figures, fill, link, load, muted } from "../parts/controls.js";
import { table } from "../parts/tables.js";
import { counted, unitOf, whole } from "../words.js";

/** @import { Insights, Period } from "../types.js" */

const author = document.body.dataset.author ?? "";

/** @type {Record<string, [title: string, noun: string]>} */
const GROUPS = {
  formats: ["With", "format"],
  topics: ["About", "topic"],
  hashtags: ["With", "hashtag"],
  words: ["With", "word"],
  pairs: ["With", "pair"],
  hours: ["From", "time"],
  days: ["On", "day"],
};

/** @param {Insights} insights */
function results(insights) {
  const { periods, step, goal, posts } = insights;
  const last = periods[periods.length - 1];
  const name = (/** @type {Period} */ period) => `${step === "week" ? "the week of " : ""}${periodName(period, step)}`;
  const values = table(
    [
      ["Starting", "main", (/** @type {Period} */ period) => periodName(period, step)],
      ["Posts", "number", (period) => whole(period.posts)],
      ["Typical", "number", (period) => whole(period.typical)],
      ["Middle half", "number", ({ low, high }) => `${whole(low)} to ${whole(high)}`],
    ],
    periods.toReversed(),
  );
  return [
    figures([
      [whole(last.typical), `typical ${unitOf(goal)}, ${name(last)}`],
      [whole(posts), `original posts since ${name(periods[0])}`],
    ]),
    timelineChart(insights),
    muted(`The line is each ${step}’s typical post, by its ${unitOf(goal)}. Half of your posts fall within the band.`),
    element("details", {}, element("summary", {}, "Show as a table"), values),
  ];
}

/** @param {Insights} insights */
function showFindings({ groups, studied, goal, time_zone }) {
  fill(
    "method",
    `How many more or fewer ${unitOf(goal)} a post got with each of these than without, across ${whole(studied)} different posts. `,
    "Each is measured against the posts around it, so that a growing audience takes no credit. ",
    "These are patterns in your past, not proof of cause.",
  );
  for (const [group, [title, noun]] of Object.entries(GROUPS)) {
    const { tested, effects } = groups[group];
    const nothing = tested
      ? `No ${noun} stands out from chance, of ${whole(tested)} tested.`
      : `No ${noun} appears in enough posts to be tested.`;
    fill(
      `${group}-effects`,
      effects.length ? effectsTable(title, effects) : empty(nothing),
      effects.length > 0 && effects.length < tested && muted(`The clearest of ${counted(tested, noun)} tested.`),
      group === "hours" && muted(`In ${time_zone}. `, link(`${accountPage(author)}/settings`, "Change the time zone")),
    );
  }
  byId("findings").hidden = false;
}

load("timeline", async () => {
  /** @type {Insights} */
  const insights = await call("GET", `${authorPath(author)}/insights`);
  const add = link(`/add?${new URLSearchParams({ author })}`, "Add posts");
  if (!insights.posts)
    return [
      empty(`No original post has a count of ${unitOf(insights.goal)} yet. Counts take two days to settle. `, add),
    ];
  if (insights.studied) showFindings(insights);
  return [...results(insights), !insights.studied && empty("It takes more posts to tell what helps and hurts. ", add)];
});
