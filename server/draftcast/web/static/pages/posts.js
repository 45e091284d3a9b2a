import { element, region } from "/panel/dom.js";
import { authorPath, call } from "../api.js";
import { action, byId, control, empty, muted, tag } from "../parts/controls.js";
import { dated } from "../parts/posts.js";
import { PAGE_SIZE, pager, table } from "../parts/tables.js";
import { latest } from "../parts/timing.js";
import { capitalised, moment, whole } from "../words.js";

/** @import { Column } from "../parts/tables.js" */
/** @typedef {{key: string, text: string, link: string | null, created_at: string, left_out: boolean} & Record<string, any>} Post */

const COUNTS = ["reposts", "replies", "likes", "views", "clicks"];

const path = `${authorPath(document.body.dataset.author ?? "")}/posts`;
const draw = region(byId("posts"));
const refresh = latest(ask, show);
let offset = 0;

function ask() {
  const query = new URLSearchParams({ search: control("search").value, limit: `${PAGE_SIZE}`, offset: `${offset}` });
  for (const [name, value] of new URLSearchParams(control("sort").value)) query.set(name, value);
  if (control("only-left-out").checked) query.set("left_out", "true");
  return call("GET", `${path}?${query}`);
}

/**
 * @param {number} to
 * @param {number} [wait]
 */
function go(to, wait) {
  offset = to;
  return refresh(wait);
}

/** @param {{total: number, posts: Post[]}} page */
function show({ total, posts }) {
  if (!posts.length && offset) return void go(0, 0);
  const filtered = control("search").value || control("only-left-out").checked;
  /** @type {Column<Post>[]} */
  const counts = COUNTS.filter((count) => posts.some((post) => post[count] !== null)).map((count) => [
    capitalised(count),
    "number",
    (post) => post[count] !== null && whole(post[count]),
  ]);
  offerSorts(posts);
  const turn = (/** @type {number} */ to) => go(to, 0).then(() => byId("history").scrollIntoView());
  draw([posts], () => [
    posts.length
      ? table([["Post", "main", describe], ...counts, ["Actions", "controls", toggle]], posts)
      : empty(filtered ? "No post matches." : "This account has no posts yet."),
    pager(offset, total, turn),
  ]);
}

/** @param {Post[]} posts Each count that these have can be sorted by from now on. */
function offerSorts(posts) {
  for (const count of COUNTS.filter((count) => posts.some((post) => post[count] !== null))) {
    if (byId("sort").querySelector(`[value="sort=${count}"]`)) continue;
    byId("sort").append(
      element("option", { value: `sort=${count}` }, `Most ${count}`),
      element("option", { value: `sort=${count}&ascending=true` }, `Fewest ${count}`),
    );
  }
}

/** @param {Post} post */
function describe(post) {
  const { text, left_out } = post;
  const words = element("p", { class: left_out ? "post left-out" : "post", dir: "auto" }, text || "(no text)");
  return [words, muted(dated(post, moment), " ", left_out && tag("poor", "Left out"))];
}

/** @param {Post} post */
function toggle({ key, text, created_at, left_out }) {
  const work = async () => {
    await call("PATCH", path, { keys: [key], left_out: !left_out });
    await refresh(0);
  };
  return action(left_out ? "Take back" : "Leave out", `${text.slice(0, 40)}, ${moment(created_at)}`, work, "quiet");
}

for (const id of ["search", "sort", "only-left-out"]) byId(id).addEventListener("input", () => go(0));
refresh(0);
