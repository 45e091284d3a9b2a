import { element } from "/panel/dom.js";
import { accountPage, ApiError, authorPath, call } from "../api.js";
import { pickFiles } from "../archive.js";
import {
  action,
  byId,
  control,
  fill,
  link,
  messagesOf,
  muted,
  notice,
  onSubmit,
  row,
  stack,
} from "../parts/controls.js";
import { acceptDrops, neededOfFolder } from "../parts/dropping.js";
import { follow, outcomeOf, progressBar } from "../parts/jobs.js";
import { answers, askAbout, askWhether, forgetQuestions } from "../parts/sheet-questions.js";
import { listing } from "../parts/tables.js";
import { counted, OWN_ZONE, whole } from "../words.js";

/** @typedef {{author: string, added: number, updated: number, unchanged?: number, removed: number}} Changes */

/**
 * @typedef {object} Report
 * @property {Changes[]} authors
 * @property {Record<string, number>} left_out
 * @property {string[]} notes
 * @property {Record<string, number>} training Each author's job.
 * @property {number} [reposts]
 */

const FIELDS = {
  text: "Text",
  created_at: "Date or time",
  clock: "Time of day, if apart",
  author: "Account",
  reply_to: "Marks replies",
  repost_of: "Marks reposts",
  media: "Images or video",
  reposts: "Reposts",
  replies: "Replies",
  likes: "Likes",
  views: "Views",
  clicks: "Link clicks",
};
const MOST_NAMED = 5; // files in the list of those chosen, and authors whose training is followed

/** @type {ReturnType<typeof pickFiles> | undefined} */
let picked;

function forgetAnswers() {
  forgetQuestions();
  fill("doubts");
  byId("doubts").hidden = true;
  byId("owner").hidden = true;
  control("owner-name").value = "";
}

/** @param {Promise<File[]>} files */
async function choose(files) {
  const own = (picked = files.then(pickFiles));
  forgetAnswers();
  messagesOf(byId("drop")).replaceChildren();
  fill("chosen", "Looking through the files…");
  const said = await own.then(describe, (error) => notice("warning", error.message));
  if (own === picked) fill("chosen", said);
}

/** @param {Awaited<ReturnType<typeof pickFiles>>} choice */
function describe({ files, withheld }) {
  const names = files.slice(0, MOST_NAMED).map(({ name }) => name);
  const more = files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : "";
  const megabytes = Math.max(files.reduce((sum, { size }) => sum + size, 0) / 2 ** 20, 0.1).toFixed(1);
  const kept = withheld ? ` Kept on this computer: ${counted(withheld, "private post")}.` : "";
  return `Ready to send ${names.join(", ")}${more} (${megabytes} MB).${kept}`;
}

/** Empties the card of progress, and returns a place in it for the first stage. */
function begin() {
  const place = stack();
  fill("stages", place);
  byId("progress").hidden = false;
  byId("progress").scrollIntoView({ block: "nearest" });
  return place;
}

/**
 * Follows the job that brings the posts in. Its failure is raised, to be shown beside the form that can mend it.
 * @param {number} id
 * @param {HTMLElement} place
 */
async function resultOf(id, place) {
  const job = await follow(id, place);
  if (job.state === "done") return job.result;
  throw new ApiError(outcomeOf(job), job.error ?? "", 0, job.result?.question);
}

/** @param {Report} report */
async function finish({ authors, left_out, notes, training, reposts }) {
  const changes = element("div", { id: "changes" });
  const remarks = [
    ...Object.entries(left_out).map(([reason, count]) => `Left out: ${whole(count)} (${reason}).`),
    ...(reposts ? [`${counted(reposts, "repost")} of others are kept without their counts.`] : []),
    ...notes,
  ];
  const stage = stack(changes, remarks.length > 0 && element("div", {}, ...remarks.map((each) => muted(each))));
  fill("stages", stage);
  listing(
    changes.id,
    [
      ["Account", "main", (/** @type {Changes} */ { author }) => link(accountPage(author), author)],
      ["Added", "number", ({ added }) => whole(added)],
      ["Updated", "number", ({ updated }) => whole(updated)],
      ["Already here", "number", ({ unchanged }) => (unchanged === undefined ? "–" : whole(unchanged))],
      ["Removed", "number", ({ removed }) => whole(removed)],
    ],
    { nothing: "Nothing was found." },
  )(authors);
  if (authors.length > MOST_NAMED) return stage.append(notice("done", "Their models are being trained in turn."));
  const [{ author }] = authors;
  const places = Object.values(training).map((id) => ({ id, place: stage.appendChild(stack()) }));
  if (!places.length && authors.some(({ added }) => added)) {
    stage.append(notice("", "There are not enough new posts to train on yet. Drafts can be scored all the same."));
  }
  const draft = link(`/write?${new URLSearchParams({ author })}`, "Try a draft", "button primary");
  stage.append(
    row(
      draft,
      link(accountPage(author), "See what works", "button"),
      link("/extension", "Get the extension", "button"),
    ),
  );
  offerOwnZone(author, stage);
  await Promise.all(places.map(({ id, place }) => follow(id, place)));
}

/**
 * A new account keeps UTC, in which its best times would mean little to its author.
 * @param {string} author
 * @param {HTMLElement} stage
 */
async function offerOwnZone(author, stage) {
  if (OWN_ZONE === "UTC" || (await call("GET", authorPath(author))).time_zone !== "UTC") return;
  const accept = action(`Use ${OWN_ZONE}`, author, async () => {
    await call("PATCH", authorPath(author), { time_zone: OWN_ZONE });
    offer.remove();
    return `The times of ${author} are now in ${OWN_ZONE}.`;
  });
  const offer = notice("", row(`The best times for ${author} are given in UTC.`, accept));
  stage.append(offer);
}

acceptDrops(byId("drop"), choose);
for (const [id, pick] of Object.entries({ files: (/** @type {File[]} */ files) => files, folder: neededOfFolder })) {
  control(id).addEventListener("change", () => {
    const files = [...(control(id).files ?? [])];
    control(id).value = ""; // so that choosing the same file again, once mended, counts as a change
    if (files.length) choose(Promise.resolve(files).then(pick));
  });
}

onSubmit("import", async (form) => {
  if (!picked) throw new Error("Choose your files first.");
  const sent = answers(form);
  for (const file of (await picked).files) sent.append("files", file);
  const place = begin();
  place.append(progressBar("Importing files", "Uploading"));
  try {
    finish(await resultOf((await call("POST", "/imports", sent)).job, place));
    picked = undefined;
    fill("chosen");
    forgetAnswers();
  } catch (error) {
    const { code, message, question } = /** @type {ApiError} */ (error);
    byId("progress").hidden = true;
    if (question?.doubts) throw new Error(askWhether(byId("doubts"), question), { cause: error });
    if (code === "author_needed") {
      byId("owner").hidden = false;
      control("owner-name").value ||= byId("owner-name").dataset.likely ?? "";
      byId("owner-name").focus();
    }
    throw new Error(askAbout(code, message, FIELDS), { cause: error });
  }
});

// A token or a consent given for one account must never go to another's server.
byId("account").addEventListener("input", () => {
  byId("cost").hidden = byId("token-field").hidden = true;
  control("accept-cost").checked = false;
  control("token").value = "";
});

onSubmit("connect", async () => {
  const [account, token] = [control("account").value, control("token").value || undefined];
  try {
    const { job } = await call("POST", "/sources", { account, token, accept_cost: control("accept-cost").checked });
    control("token").value = "";
    const result = await resultOf(job, begin());
    const notes = [...result.notes, ...(result.resumes_at ? ["A rate limit was reached; the rest will follow."] : [])];
    finish({
      ...result,
      notes,
      authors: [result],
      training: result.training ? { [result.author]: result.training } : {},
    });
  } catch (error) {
    const { code } = /** @type {ApiError} */ (error);
    byId("progress").hidden = true;
    if (code === "token_needed" || code === "cost_not_accepted") byId("token-field").hidden = false;
    if (code !== "cost_not_accepted") throw error;
    if (!byId("cost").hidden) throw new Error("Accept the cost to go on, or import your archive.", { cause: error });
    byId("cost").hidden = false;
    byId("accept-cost").focus();
  }
});
