// Asks for what a spreadsheet left unsaid: which column is which, and whether the day or the month comes first.

import { element } from "/panel/dom.js";
import { byId, control, fill } from "./controls.js";

const LISTING = " The columns are: ";
const QUOTED = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;
const ESCAPED = /\\(?:x(\w\w)|u(\w{4})|(.))/g;
/** @type {Record<string, string>} */
const CONTROLS = { n: "\n", r: "\r", t: "\t" };

/**
 * Shows the inputs that would lift a refusal. Returns its message, less what the inputs now say.
 * @param {string | null} code
 * @param {string} message
 * @param {Record<string, string>} fields The label of each field that a column may hold.
 */
export function askAbout(code, message, fields) {
  if (code === "date_order_needed") byId("date-order").hidden = false;
  const [problem, listing] = message.split(LISTING);
  if (code !== "columns_needed" || !listing) return message;
  if (byId("columns").hidden) {
    const headers = [...listing.matchAll(QUOTED)].map((match) => unescaped(match[1] ?? match[2]));
    fill("column-choices", ...Object.entries(fields).map(([field, label]) => choice(field, label, headers)));
    byId("columns").hidden = false;
  }
  const wished = control("own-columns").checked;
  control("own-columns").checked = false;
  return wished ? "Choose the columns above, then send the file again." : problem;
}

/**
 * Asks, of each column that looks telling and was not understood, whether it is what it seems.
 * @param {HTMLElement} place Earlier answers stay in it.
 * @param {Record<string, string[]>} question
 */
export function askWhether(place, { doubts, yes, no }) {
  const asked = [...place.querySelectorAll("option")].map(({ value }) => value);
  for (const [at, doubt] of doubts.entries()) {
    if (asked.includes(yes[at])) continue;
    const options = [new Option("Choose…", ""), new Option("Yes", yes[at]), new Option("No", no[at])];
    const select = element("select", { name: "columns" }, ...options);
    place.append(element("label", { class: "field" }, `${doubt} Is that so?`, select));
  }
  place.hidden = false;
  return "Nothing was imported yet. Answer above, then press Import again.";
}

/** The answers were about other files. */
export function forgetQuestions() {
  fill("column-choices");
  byId("columns").hidden = byId("date-order").hidden = true;
  for (const select of byId("date-order").querySelectorAll("select")) select.value = "";
}

/** @param {HTMLFormElement} form */
export function answers(form) {
  const given = new FormData();
  for (const [name, value] of new FormData(form)) if (value) given.append(name, value);
  return given;
}

/** @param {string} text As Python quotes it. */
function unescaped(text) {
  return text.replace(ESCAPED, (_, short, long, sign) =>
    sign ? (CONTROLS[sign] ?? sign) : String.fromCharCode(parseInt(short ?? long, 16)),
  );
}

/**
 * @param {string} field
 * @param {string} label
 * @param {string[]} headers
 */
function choice(field, label, headers) {
  const options = headers.map((header) => new Option(header, `${field}=${header}`));
  const select = element("select", { name: "columns" }, new Option("Automatic", ""), ...options);
  return element("label", { class: "field" }, label, select);
}
