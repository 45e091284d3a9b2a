// Asks for what a plan left unsaid: which column is which, and which account or time zone a name means.

import { element } from "/panel/dom.js";
import { byId, control, fill } from "../controls.js";

/** @import { ApiError } from "../../api.js" */

/** @type {Record<string, string>} */
const FIELDS = {
  text: "Text",
  created_at: "Date",
  clock: "Time of day",
  author: "Account",
  has_media: "Image",
  urls: "Link",
  earliest: "Earliest time",
  latest: "Latest time",
  type: "Type: reply, quote or image",
  is_reply: "Is a reply",
  continues_thread: "Continues a thread",
};

/**
 * Shows the inputs that would lift a refusal. Returns its message, less what the inputs now say.
 * @param {ApiError} refusal
 */
export function ask({ code, message, question: { fields = [], headers = [], names = [], zones = [] } }) {
  if (code === "date_order_needed") byId("date-order").hidden = false;
  askColumns(headers, fields, true);
  const accounts = [...control("author").querySelectorAll("option")].map(({ value }) => value).filter(Boolean);
  for (const name of names) {
    const options = accounts.map((account) => new Option(account, `${name}=${account}`));
    const select = choice("accounts", true, ...options, new Option("Leave these rows out", `${name}=`));
    offer("name-choices", name, select);
  }
  for (const name of zones) {
    const options = [...byId("zones").querySelectorAll("option")].map(({ value }) => value);
    offer("name-choices", name, choice("zones", true, ...options.map((zone) => new Option(zone, `${name}=${zone}`))));
  }
  return message.split(" The columns are: ")[0];
}

/**
 * @param {string[]} headers
 * @param {string[]} fields
 */
export function askColumns(headers, fields = Object.keys(FIELDS), required = false) {
  for (const field of fields) {
    const options = headers.map((header) => new Option(header, `${field}=${header}`));
    const none = field === "text" ? [] : [new Option("No column", `${field}=`)];
    offer("column-choices", FIELDS[field], choice("columns", required, ...options, ...none));
  }
}

/** The answers were about other drafts. */
export function forgetAnswers() {
  for (const id of ["column-choices", "name-choices"]) fill(id);
  for (const id of ["columns", "names", "date-order"]) byId(id).hidden = true;
  for (const select of byId("date-order").querySelectorAll("select")) select.value = "";
}

/** @type {(name: string, required: boolean, ...options: HTMLOptionElement[]) => HTMLElement} */
const choice = (name, required, ...options) =>
  element(
    "select",
    { name, ...(required && { required: "" }) },
    new Option(required ? "Choose…" : "Automatic", ""),
    ...options,
  );

/**
 * An answer already given stays.
 * @param {string} id
 * @param {string} label
 * @param {HTMLElement} select
 */
function offer(id, label, select) {
  const asked = [...byId(id).children].some((each) => each.firstChild?.textContent === label);
  if (!asked) byId(id).append(element("label", { class: "field" }, label, select));
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = false;
}
