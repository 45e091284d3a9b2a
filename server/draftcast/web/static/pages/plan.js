import { rounded, toneOf } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { call, request } from "../api.js";
import { byId, control, fill, muted, notice, onClick, onSubmit, tag } from "../parts/controls.js";
import { accountPicker } from "../parts/drafts.js";
import { answers, askAbout, forgetQuestions } from "../parts/sheet-questions.js";
import { listing } from "../parts/tables.js";
import { counted, moment, range } from "../words.js";

/**
 * @typedef {object} Row
 * @property {number} row
 * @property {string} text
 * @property {string | null} author
 * @property {string | null} created_at
 * @property {string} time_zone
 * @property {number | null} score
 * @property {string} goal
 * @property {import("../types.js").Forecast | null} forecast
 * @property {string} note
 * @property {number} over_limit
 */

const FIELDS = { text: "Text", created_at: "Date or time", clock: "Time of day, if apart", has_media: "Image" };

/** @type {{sent: FormData, rows: Row[]}} */
let scored;

const showRows = listing(
  "rows",
  [
    ["Score", "brief", (/** @type {Row} */ { score }) => score !== null && tag(toneOf(score), String(rounded(score)))],
    ["Post", "main", describe],
    ["Usually", "brief", ({ forecast, goal }) => forecast && range(forecast, goal)],
    ["Row", "number", ({ row }) => String(row)],
  ],
  { nothing: "No rows.", search: ["Search posts", ({ text }) => text] },
);

/** @param {Row} row */
function describe({ text, author, created_at, time_zone, note, score }) {
  const details = [author, created_at && `${moment(created_at, time_zone)} (${time_zone})`, score !== null && note]
    .filter(Boolean)
    .join(" · ");
  return [
    element("p", { class: "post", dir: "auto" }, text),
    score === null ? notice("warning", note) : muted(details),
  ];
}

function show() {
  const rank = (/** @type {Row} */ { score, over_limit }) => (score === null ? -2 : over_limit ? -1 : score);
  const best = scored.rows.toSorted((one, other) => rank(other) - rank(one));
  showRows(control("best-first").checked ? best : scored.rows);
}

accountPicker();
byId("best-first").addEventListener("change", show);
byId("file").addEventListener("change", forgetQuestions);
for (const id of ["file", "author"]) byId(id).addEventListener("change", () => (byId("scored").hidden = true));

onSubmit("plan", async (form) => {
  const sent = answers(form);
  byId("scored").hidden = true;
  const { columns, notes, rows } = await call("POST", "/plans/scores", sent).catch((error) => {
    throw new Error(askAbout(error.code, error.message, FIELDS), { cause: error });
  });
  scored = { sent, rows };
  show();
  fill("remarks", ...[`Columns read: ${Object.values(columns).join(", ")}.`, ...notes].map((each) => muted(each)));
  byId("scored").hidden = false;
  const failed = scored.rows.filter(({ score }) => score === null).length;
  return `Scored ${counted(rows.length - failed, "post")}.${failed ? ` ${counted(failed, "row")} could not be scored.` : ""}`;
});

for (const format of ["xlsx", "csv"]) {
  onClick(format, async () => {
    scored.sent.set("format", format);
    const href = URL.createObjectURL(await (await request("POST", "/plans/spreadsheet", scored.sent)).blob());
    const name = /** @type {File} */ (scored.sent.get("file")).name.replace(/\.\w+$/, "");
    element("a", { href, download: `${name} (scored).${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
