import { element } from "/panel/dom.js";
import { call } from "../api.js";
import { byId, control, empty, fill, link, muted } from "../parts/controls.js";
import { PLAIN_POST, ranked, reading } from "../parts/drafts.js";
import { keepControls } from "../parts/keeping.js";
import { latest } from "../parts/timing.js";
import { whole } from "../words.js";

/** @import { Score } from "../types.js" */

const MOST_ACCOUNTS = 10; // each may need its model loaded

const names = [...byId("names").querySelectorAll("option")].map(({ value }) => value);
const refresh = latest(ask, show, () => fill("scores"));

async function ask() {
  const text = control("draft").value;
  const matching = names.filter((name) => name.includes(control("filter").value.trim().toLowerCase()));
  const scores = await Promise.all(
    matching.slice(0, text.trim() ? MOST_ACCOUNTS : 0).map(async (author) => {
      const draft = { ...PLAIN_POST, author, text, has_media: control("has-media").checked };
      return { draft, answer: /** @type {Score} */ (await call("POST", "/score", draft)) };
    }),
  );
  return { matching: matching.length, scores: ranked(scores) };
}

/** @param {Awaited<ReturnType<typeof ask>>} answer */
function show({ matching, scores }) {
  if (!names.length) return fill("scores", empty("You have no accounts yet. ", link("/add", "Add one")));
  if (!scores.length)
    return fill("scores", empty(matching ? "Write a draft to see its scores." : "No account matches."));
  fill(
    "scores",
    ...scores.map((score) => reading(score, element("h3", {}, score.draft.author))),
    matching > scores.length &&
      muted(`The first ${scores.length} of ${whole(matching)} accounts. Filter to see others.`),
  );
}

keepControls("across", ["draft", "has-media"].map(control));
byId("filter-field").hidden = names.length <= MOST_ACCOUNTS;
for (const id of ["draft", "has-media", "filter"]) byId(id).addEventListener("input", () => refresh());
refresh(0);
