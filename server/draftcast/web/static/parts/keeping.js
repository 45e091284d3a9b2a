// What the Write pages keep between visits. It stays in this browser, under the name of the person who wrote it.

const PREFIX = `kept ${document.body.dataset.keeper} `;

/**
 * A tab finds its own value again, so that two drafts can be open at once. A new tab starts from the latest.
 * @param {string} name
 * @returns {any} Null if nothing is kept.
 */
export function kept(name) {
  return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  const json = JSON.stringify(value);
  if (json === sessionStorage.getItem(PREFIX + name)) return; // an idle tab never overwrites a busy one's
  for (const storage of [sessionStorage, localStorage]) storage.setItem(PREFIX + name, json);
}

export function forgetEverything() {
  for (const storage of [sessionStorage, localStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  }
}

/**
 * Fills the controls as they were left, and keeps every change to them.
 * @param {string} name
 * @param {(HTMLInputElement | HTMLTextAreaElement)[]} controls Boxes of text, and checkboxes.
 */
export function keepControls(name, controls) {
  const inputs = /** @type {HTMLInputElement[]} */ (controls);
  const property = (/** @type {HTMLInputElement} */ { type }) => (type === "checkbox" ? "checked" : "value");
  const values = () => inputs.map((input) => input[property(input)]);
  const earlier = kept(name);
  inputs.forEach((input, at) => {
    if (earlier?.[at] && !input[property(input)]) Object.assign(input, { [property(input)]: earlier[at] });
    input.addEventListener("input", () => keep(name, values()));
  });
  keep(name, values());
}
