// The panel's controls that outlive a change of advice, so that the keyboard never loses its place.

import { button, element } from "./dom.js";

/** @import { Coach } from "./coach.js" */

/**
 * A tab list after the ARIA pattern: one tab stop, with arrows, Home and End inside it.
 * @template {string} Name
 * @param {readonly Name[]} names
 * @param {HTMLElement} page The element that shows the chosen tab.
 * @param {(name: Name) => void} onChoose
 */
export function tabList(names, page, onChoose) {
  const tabs = names.map((name, at) =>
    button({ role: "tab", id: `tab-${name}`, "aria-controls": page.id }, () => choose(at), name),
  );
  /** @param {number} chosen */
  const mark = (chosen) => {
    tabs.forEach((tab, at) => {
      tab.setAttribute("aria-selected", String(at === chosen));
      tab.tabIndex = at === chosen ? 0 : -1;
    });
    page.setAttribute("aria-labelledby", tabs[chosen].id);
  };
  /** @param {number} at */
  const choose = (at) => {
    mark(at);
    tabs[at].focus();
    onChoose(names[at]);
  };
  const node = element("div", { role: "tablist", "aria-label": "Advice" }, ...tabs);
  node.addEventListener("keydown", (event) => {
    const at = tabs.findIndex((tab) => tab === event.target);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    choose((next + tabs.length) % tabs.length);
  });
  mark(0);
  return node;
}

/**
 * The planned time, in the browser's time zone.
 * @param {Coach} coach
 */
export function planner(coach) {
  const input = element("input", { type: "datetime-local", id: "planned", max: "2999-12-31T23:59" });
  input.addEventListener("change", () => {
    // A year passes through 0002, 0020 and 0202 as it is typed.
    const time = new Date(input.value);
    coach.plan(time.getFullYear() >= 2000 && input.validity.valid ? time.toISOString() : null);
  });
  coach.subscribe(({ planned }) => {
    const value = planned ? localTime(new Date(planned)) : "";
    if (!input.matches(":focus") && input.value !== value) input.value = value;
  });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
  return element(
    "div",
    { class: "planner" },
    element("label", { for: input.id }, `Score for a planned time (${zone})`),
    input,
    button({ "aria-label": "Score for now" }, () => coach.plan(null), "Now"),
  );
}

/** @param {Date} time */
function localTime(time) {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
