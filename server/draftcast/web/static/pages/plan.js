import { button, element } from "/panel/dom.js";
import { call, request } from "../api.js";
import { byId, control, dialog, fill, muted, onClick, onSubmit } from "../parts/controls.js";
import { accountPicker } from "../parts/drafts.js";
import { keepControls } from "../parts/keeping.js";
import { byTime, calendar } from "../parts/plan/calendar.js";
import { postDetails, scoreTag, troubles, zoneName } from "../parts/plan/post.js";
import { ask, askColumns, forgetAnswers } from "../parts/plan/questions.js";
import { listing } from "../parts/tables.js";
import { counted, OWN_ZONE, range } from "../words.js";

/** @import { Adopt, Post } from "../parts/plan/post.js" */
/** @typedef {{columns: Record<string, string>, headers: string[], notes: string[], timing: Record<string, string>, rows: Post[]}} Plan */

const SCHEDULERS = /** @type {Record<string, string>} */ ({ buffer: "Buffer", publer: "Publer" });
const form = /** @type {HTMLFormElement} */ (byId("plan"));
const [drafts, file] = ["drafts", "file"].map(control);

/** @type {{sent: FormData, rows: Post[], inPlace: boolean}} */
let shown;

const rank = (/** @type {Post} */ { score, over_limit }) => (score === null ? -2 : over_limit ? -1 : score);
/** @type {Record<string, (one: Post, other: Post) => number>} */
const ORDERS = {
  row: () => 0,
  time: byTime,
  score: (one, other) => rank(other) - rank(one),
  warnings: (one, other) => troubles(other).length - troubles(one).length,
};

const showRows = listing(
  "rows",
  [
    ["Score", "brief", scoreTag],
    ["Post", "main", details],
    ["Usually", "brief", ({ forecast, goal }) => forecast && range(forecast, goal)],
    ["Row", "number", ({ row }) => String(row)],
  ],
  { nothing: "No rows.", search: ["Search posts", ({ text }) => text] },
);

/** @param {Post} post A pasted draft can be changed in place, and a table's cannot. */
function details(post) {
  return postDetails(post, shown.inPlace ? ["Use this wording", replaceDraft] : ["Copy this wording", copyDraft]);
}

/** @type {Adopt} Dashes then part the drafts, since the new wording may have a blank line. */
async function replaceDraft(post, text) {
  drafts.value = shown.rows.map((each) => `${each.row === post.row ? text : each.text}\n---\n`).join("");
  drafts.dispatchEvent(new Event("input"));
  document.querySelector("dialog")?.close();
  await plan();
  return `Row ${post.row} has its new wording.`;
}

/** @type {Adopt} */
async function copyDraft(_, text) {
  if (!navigator.clipboard) throw new Error("This browser cannot copy for you here. Select the wording and copy it.");
  await navigator.clipboard.writeText(text);
  document.querySelector("dialog")?.close();
  return "Copied. Paste it into your spreadsheet.";
}

function formData() {
  const sent = new FormData();
  for (const [name, value] of new FormData(form))
    if (value instanceof File ? value.name : value) sent.append(name, value);
  if (!sent.has("file") && !drafts.value.trim()) throw new Error("Paste some drafts, or choose a file.");
  sent.set("time_zone", OWN_ZONE);
  return sent;
}

async function plan() {
  const sent = formData();
  /** @type {Plan} */
  const answer = await call("POST", "/plans/scores", sent).catch((error) => {
    throw new Error(ask(error), { cause: error });
  });
  if (!sameAnswers(sent, formData())) return; // the form has changed meanwhile
  shown = { sent, rows: answer.rows, inPlace: sent.has("drafts") && answer.headers.length === 1 };
  fill("summary", ...summary(answer));
  fill(
    "calendar",
    ...calendar(answer.rows, String(sent.get("start") ?? ""), (post) => dialog(`Row ${post.row}`, [details(post)])),
  );
  fill("remarks", ...remarks(answer));
  sort();
  showPlan(true);
}

/** @type {(one: FormData, other: FormData) => boolean} */
const sameAnswers = (one, other) => spelt(one) === spelt(other);

/** @type {(sent: FormData) => string} */
const spelt = (sent) =>
  JSON.stringify([...sent].map(([name, value]) => [name, value instanceof File ? value.name : value]));

/** @param {Plan} plan */
function summary({ rows, timing }) {
  const count = (/** @type {(post: Post) => unknown} */ test) => rows.filter(test).length;
  const [chosen, failed] = [count((post) => post.time_chosen), count(({ score }) => score === null)];
  const warned = count((post) => post.score !== null && troubles(post).length);
  const better = count(({ suggestion }) => suggestion);
  const headline = [
    `${counted(rows.length - failed, "post")} scored${chosen ? `, and ${chosen} given a time (dashed)` : ""}.`,
    warned > 0 && `${counted(warned, "has a warning", "have warnings")}.`,
    better > 0 && `${better} could do better.`,
    failed > 0 && `${counted(failed, "row")} could not be scored.`,
  ];
  const several = new Set(rows.map(({ author }) => author).filter(Boolean)).size > 1;
  const zones = [...new Set(rows.filter(({ created_at }) => created_at).map(({ time_zone }) => time_zone))];
  const unset =
    zones.includes("UTC") && rows.some(({ author }) => author) ? " Set an account’s zone in its Settings." : "";
  const clocks = zones.length > 1 ? "each account’s own zone" : zones.map(zoneName).join("");
  return [
    element("p", {}, element("strong", {}, headline.filter(Boolean).join(" "))),
    ...Object.entries(timing).map(([author, how]) => element("p", {}, several ? `${author}: ${how}` : how)),
    muted(clocks && `Times are in ${clocks}.${unset} `, "A score of 60 is likely to beat 60% of your recent posts."),
  ];
}

/** @param {Plan} plan */
function remarks({ columns, headers, notes }) {
  const change = button({ class: "quiet" }, () => (askColumns(headers), byId("columns").scrollIntoView()), "Change");
  const read = headers.length > 1 && muted(`Columns read: ${Object.values(columns).join(", ")}. `, change);
  return [read, ...notes.map((note) => muted(note))];
}

/** @param {string} scheduler What to know before giving it the file. */
function handover(scheduler) {
  const posts = shown.rows.filter(
    ({ score, kind, text, pictures }) => score !== null && kind === "original" && (text.trim() || pictures.length),
  );
  const most = Math.max(...posts.map((post) => posts.filter(({ author }) => author === post.author).length));
  const left = shown.rows.length - posts.length;
  const unlinked = posts.filter(({ has_media, pictures }) => has_media && !pictures.length).length;
  return [
    `Upload each file to its own account in ${scheduler}, and check that the account has the same time zone there.`,
    scheduler === "Buffer" && most > 10 && "Buffer’s free plan takes only a file’s first 10 posts.",
    unlinked > 0 && `Add the pictures of ${counted(unlinked, "post")} there, since they have no web address.`,
    left > 0 && `Left out: ${counted(left, "row")} (replies, and rows that are empty or not scored).`,
  ]
    .filter(Boolean)
    .join(" ");
}

function sort() {
  showRows(shown.rows.toSorted(ORDERS[control("order").value]));
}

/** @param {boolean} visible */
function showPlan(visible) {
  for (const id of ["scored", "posts"]) {
    byId(id).hidden = !visible;
    byId(id).querySelector(":scope > .messages")?.replaceChildren();
  }
}

function followChoices() {
  drafts.disabled = Boolean(file.value);
  byId("no-file").hidden = !file.value;
  /** @type {HTMLFieldSetElement} */ (byId("period")).disabled = !control("give-times").checked;
}

accountPicker();
keepControls("planned drafts", [drafts]);
control("start").value = new Date(Date.now() + 86_400_000).toLocaleDateString("sv");
followChoices();
byId("order").addEventListener("change", sort);
form.addEventListener("input", ({ target }) => {
  if (target === file || target === drafts) forgetAnswers();
  followChoices();
  showPlan(false);
});
byId("no-file").addEventListener("click", () => {
  file.value = "";
  file.dispatchEvent(new Event("input", { bubbles: true }));
});

onSubmit("plan", async () => {
  showPlan(false);
  byId("submit").textContent = "Planning…";
  await plan().finally(() => (byId("submit").textContent = "Plan the posts"));
  byId("summary").focus({ preventScroll: true });
  byId("scored").scrollIntoView();
});

for (const format of ["xlsx", "csv", ...Object.keys(SCHEDULERS)]) {
  onClick(format, async () => {
    shown.sent.set("format", format);
    const answer = await request("POST", "/plans/spreadsheet", shown.sent);
    const given = answer.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1] ?? format;
    const own = /** @type {File | null} */ (shown.sent.get("file"))?.name.replace(/\.\w+$/, "") ?? "Plan";
    const href = URL.createObjectURL(await answer.blob());
    element("a", { href, download: SCHEDULERS[format] ? given : `${own} (scored).${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return SCHEDULERS[format] && handover(SCHEDULERS[format]);
  });
}
