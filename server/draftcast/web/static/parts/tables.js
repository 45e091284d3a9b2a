import { button, element, region } from "/panel/dom.js";
import { whole } from "../words.js";
import { byId, empty, stack } from "./controls.js";

/** @import { Child } from "/panel/dom.js" */

/**
 * On a narrow screen a "main" cell takes a line of its own, and a "brief" or "number" cell is preceded by its title.
 * @template Item
 * @typedef {[title: string, kind: "main" | "brief" | "number" | "controls", cell: (item: Item) => Child | Child[]]} Column
 */

export const PAGE_SIZE = 25;

/**
 * @template Item
 * @param {Column<Item>[]} columns
 * @param {Item[]} items
 */
export function table(columns, items) {
  const titles = columns.map(([title, kind]) =>
    element(
      "th",
      { scope: "col", class: kind },
      element("span", { class: kind === "controls" ? "unseen" : "" }, title),
    ),
  );
  const cells = (/** @type {Item} */ item) =>
    columns.map(([title, kind, cell]) => element("td", { class: kind, "data-title": title }, ...[cell(item)].flat()));
  const body = element("tbody", {}, ...items.map((item) => element("tr", {}, ...cells(item))));
  return element("table", { class: "listing" }, element("thead", {}, element("tr", {}, ...titles)), body);
}

/**
 * Nothing, where everything fits one page.
 * @param {number} offset
 * @param {number} total
 * @param {(offset: number) => void} go
 */
export function pager(offset, total, go) {
  /** @type {(text: string, to: number) => HTMLElement} */
  const step = (text, to) => {
    const possible = to >= 0 && to < total;
    return button({ "data-key": text, "aria-disabled": String(!possible) }, () => possible && go(to), text);
  };
  const place = `${whole(offset + 1)} to ${whole(Math.min(offset + PAGE_SIZE, total))} of ${whole(total)}`;
  const steps = [step("Previous", offset - PAGE_SIZE), step("Next", offset + PAGE_SIZE)];
  return total > PAGE_SIZE && element("div", { class: "pager" }, element("span", {}, place), ...steps);
}

/**
 * A table in pages, with a search box once it has several. Returns a function that shows new items in it, keeping the
 * page, the search and the keyboard's focus.
 * @template Item
 * @param {string} id
 * @param {Column<Item>[]} columns
 * @param {{nothing: string, search?: [label: string, text: (item: Item) => string]}} options
 * @returns {(items: Item[]) => void}
 */
export function listing(id, columns, { nothing, search }) {
  const box = element("input", { type: "search", "aria-label": search?.[0] ?? "", placeholder: search?.[0] ?? "" });
  const content = stack();
  const draw = region(content);
  /** @type {Item[]} */
  let all = [];
  let offset = 0;

  function show(from = offset) {
    const wanted = box.value.trim().toLowerCase();
    const found = all.filter((item) => !search || search[1](item).toLowerCase().includes(wanted));
    offset = from < found.length ? from : 0;
    const page = found.slice(offset, offset + PAGE_SIZE);
    box.hidden = !search || (all.length <= PAGE_SIZE && !wanted);
    draw([JSON.stringify(page), offset, found.length, new Date().getMinutes()], () => [
      page.length ? table(columns, page) : empty(all.length ? "Nothing matches that search." : nothing),
      pager(offset, found.length, show),
    ]);
  }

  box.addEventListener("input", () => show(0));
  return (items) => {
    if (!box.isConnected) byId(id).replaceChildren(stack(box, content));
    all = items;
    show();
  };
}
