/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Builds an element. Strings become text nodes, so nothing that a user wrote is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

/**
 * @param {Record<string, string>} attributes
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {...Child} children
 */
export function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * For a control that changes something. The second click of two would repeat the change, or press what took its place.
 * @template {HTMLElement} Control
 * @param {Control} control
 */
export function ignoringDoubleClicks(control) {
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  control.addEventListener("click", ignore, { capture: true });
  return control;
}

/** @param {URL} address */
export function stylesheet(address) {
  return element("link", { rel: "stylesheet", href: address.href });
}

/**
 * Returns a function that rebuilds `node` when its inputs change. Keyboard focus stays on the control with the
 * same `data-key`, or else moves to the nearest focusable container.
 * @param {HTMLElement} node
 * @returns {(inputs: unknown[], build: () => Child[]) => void}
 */
export function region(node) {
  /** @type {unknown[] | undefined} */
  let shown;
  return (inputs, build) => {
    if (shown?.every((input, at) => input === inputs[at])) return;
    shown = inputs;
    const focused = node.querySelector(":focus");
    node.replaceChildren(...present(build()));
    if (!focused) return;
    const key = CSS.escape(focused.getAttribute("data-key") ?? "");
    const heir = node.querySelector(`[data-key="${key}"]`) ?? node.closest("[tabindex]");
    /** @type {HTMLElement | null} */ (heir)?.focus({ preventScroll: true });
  };
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}
