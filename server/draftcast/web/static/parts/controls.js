// Wires controls to work, and shows what came of it beside them.

import { button, element, ignoringDoubleClicks } from "/panel/dom.js";

/** @import { Child } from "/panel/dom.js" */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} An input, a select or a textarea. */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(...children: Child[]) => HTMLElement} */
export const muted = (...children) => element("p", { class: "muted small" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const empty = (...children) => element("p", { class: "empty" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => element("div", { class: "row" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const stack = (...children) => element("div", { class: "stack" }, ...children);

/** @type {(tone: string, ...children: Child[]) => HTMLElement} */
export const tag = (tone, ...children) => element("span", { class: `tag ${tone}` }, ...children);

/** @type {(tone: "" | "done" | "warning", ...children: Child[]) => HTMLElement} */
export const notice = (tone, ...children) => element("div", { class: `notice ${tone}` }, ...children);

/** @type {(href: string, text: string, style?: string) => HTMLElement} */
export const link = (href, text, style = "") => element("a", { href, class: style }, text);

/**
 * @param {string} id
 * @param {...Child} children
 */
export function fill(id, ...children) {
  byId(id).replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {[value: string, label: string][]} pairs */
export function figures(pairs) {
  const figure = (/** @type {string[]} */ [value, label]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value));
  return element("dl", { class: "figures" }, ...pairs.map(figure));
}

/**
 * Where the card around `near` shows its messages, or else the page.
 * @param {Element} [near]
 */
export function messagesOf(near) {
  const own = near?.closest(".card")?.querySelector(":scope > .messages");
  return /** @type {HTMLElement} */ (own ?? document.querySelector("main > .messages"));
}

/** @typedef {() => Promise<string | void>} Work Gives a message of success, if it has one. */

/**
 * Does the work once at a time, and shows its message or its failure.
 * @param {Element} trigger
 * @param {Work} work
 */
export async function attempt(trigger, work) {
  if (trigger.ariaDisabled) return;
  const messages = messagesOf(trigger);
  messages.replaceChildren();
  trigger.ariaDisabled = "true"; // `disabled` would drop the keyboard's focus
  // Success is said of the fields as they were, so it goes once one is edited, even while the work is under way.
  const success = notice("done");
  let edited = false;
  const withdraw = () => {
    edited = true;
    success.remove();
  };
  (trigger.closest("form") ?? trigger.closest(".card"))?.addEventListener("input", withdraw, { once: true });
  try {
    const outcome = await work();
    if (!outcome || edited) return;
    success.append(outcome);
    messages.replaceChildren(success);
  } catch (error) {
    messages.replaceChildren(notice("warning", /** @type {Error} */ (error).message));
    messages.scrollIntoView({ block: "nearest" });
  } finally {
    trigger.ariaDisabled = null;
  }
}

/** @type {(id: string, work: Work) => void} */
export const onClick = (id, work) =>
  ignoringDoubleClicks(byId(id)).addEventListener("click", () => attempt(byId(id), work));

/**
 * @param {string} id
 * @param {(form: HTMLFormElement) => ReturnType<Work>} work
 */
export function onSubmit(id, work) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  const submit = /** @type {HTMLElement | null} */ (form.querySelector("button:not([type])"));
  if (submit) ignoringDoubleClicks(submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(submit ?? form, () => work(form));
  });
}

/**
 * A button in a list. `subject` tells it from its neighbours for a screen reader.
 * @param {string} text
 * @param {string} subject
 * @param {Work} work
 */
export function action(text, subject, work, style = "") {
  const name = `${text}: ${subject}`;
  const node = button({ class: style, "aria-label": name, "data-key": subject }, () => attempt(node, work), text);
  return ignoringDoubleClicks(node);
}

/**
 * Fills a part of the page, or says there why it could not.
 * @param {string} id
 * @param {() => Promise<Child[]>} build
 */
export async function load(id, build) {
  fill(id, stack(...(await build().catch((error) => [notice("warning", error.message)]))));
}

/**
 * Text to be copied, such as a link or a code.
 * @param {string} text
 * @param {string} name
 */
export function copyable(text, name) {
  const code = element("code", {}, text);
  const copy = button({ "aria-label": `Copy the ${name}` }, async () => {
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard?.writeText(text).then(
      () => (copy.textContent = "Copied"),
      () => (copy.textContent = "Selected"),
    );
  });
  copy.textContent = "Copy";
  return element("div", { class: "secret" }, code, copy);
}

/**
 * A modal box. Resolves to whether the person pressed `yes`.
 * @param {string} title
 * @param {Child[]} content
 * @param {{yes?: string, style?: string}} [options] Without `yes`, it can only be closed.
 * @returns {Promise<boolean>}
 */
export function dialog(title, content, { yes, style = "danger" } = {}) {
  const no = button({}, () => box.close(), yes ? "Cancel" : "Close");
  const buttons = ignoringDoubleClicks(row(no, yes && element("button", { class: style, value: "yes" }, yes)));
  const heading = element("h2", { id: "dialog-title" }, title);
  const form = element("form", { method: "dialog", class: "stack" }, heading, ...content, buttons);
  const box = element("dialog", { "aria-labelledby": "dialog-title" }, form);
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    }),
  );
}

/** @type {(question: string, consequence: string, yes: string) => Promise<boolean>} */
export const confirmed = (question, consequence, yes) => dialog(question, [element("p", {}, consequence)], { yes });
