// What the panel says above its tabs: problems, warnings, and the outcome of its own edits.

import { button, element } from "./dom.js";

/** @import { Coach, State } from "./coach.js" */
/** @import { Child } from "./dom.js" */

/**
 * @param {State} state
 * @param {Coach} coach
 * @param {(() => void) | undefined} openSettings
 * @returns {Child[]}
 */
export function warnings({ locked, problem, score, advice }, coach, openSettings) {
  if (locked) {
    const permit = button({ class: "primary" }, () => coach.permit(), "Score it");
    return [
      notice(
        "info",
        "A draft that opens with a mention, or is not marked public, is sent to your server only if you ask, and " +
          "only until you close this panel.",
        permit,
      ),
    ];
  }
  if (problem) {
    const fixable = openSettings && ["offline", "unpaired"].includes(problem.code ?? "");
    return [
      notice("warning", problem.message, fixable && button({ "data-key": "settings" }, openSettings, "Settings")),
    ];
  }
  const { repeat, checks = [] } = advice?.answer ?? {};
  return [
    ...(score?.answer.notes ?? []).map((note) => notice("info", note.message)),
    repeat && notice("warning", repeat),
    ...checks.map(({ code, text }) => notice(code === "unfamiliar" ? "info" : "warning", text)),
  ];
}

/**
 * @param {State["change"]} change
 * @param {Coach} coach
 * @returns {Child[]}
 */
export function outcome(change, coach) {
  if (!change) return [];
  if (change.worked)
    return [
      notice(
        "done",
        "Your draft was changed.",
        button({}, () => coach.undo(), "Undo"),
      ),
    ];
  return [
    copyable("The editor did not take the change. Copy it and paste it in:", change.wanted),
    change.left !== change.before && copyable("Your text before the change:", change.before),
  ];
}

/**
 * @param {string} message
 * @param {string} text
 */
function copyable(message, text) {
  const copy = button({}, async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Select the text to copy it";
    }
  });
  copy.textContent = "Copy";
  const body = element("div", {}, message, element("p", { class: "copyable", dir: "auto" }, text));
  return notice("warning", body, copy);
}

/**
 * @param {"info" | "warning" | "done"} kind
 * @param {Child} message
 * @param {Child} [action]
 */
function notice(kind, message, action) {
  return element("div", { class: `notice ${kind}` }, element("div", { class: "grow" }, message), action);
}
