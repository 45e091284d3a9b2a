// A model's kept versions, for an author's model and the network's alike.

import { element, region } from "/panel/dom.js";
import { call } from "../api.js";
import { moment, percent, whole } from "../words.js";
import { action, byId, empty, muted, notice, stack, tag } from "./controls.js";
import { table } from "./tables.js";

/** @import { Version } from "../types.js" */
/** @import { Column } from "./tables.js" */

/**
 * Returns a function that asks for the versions, and draws them if they have changed.
 * @param {string} id
 * @param {string} path
 * @param {() => unknown} [onChange]
 */
export function versionsIn(id, path, onChange) {
  const draw = region(byId(id));
  return async function refresh() {
    const history = await call("GET", path);
    draw([JSON.stringify(history)], () => {
      onChange?.();
      return [stack(...versionList(history, refresh))];
    });
  };
}

/**
 * @param {{stale: string | null, obstacle: string | null, scoring: number | null, versions: Version[]}} history
 * @param {() => Promise<unknown>} refresh
 */
function versionList({ stale, obstacle, scoring, versions }, refresh) {
  const stuck = obstacle && notice("", `It cannot be trained as things are. ${obstacle}`);
  if (!versions.length) return [stuck || empty("No model has been trained yet.")];
  const use = (/** @type {Version} */ version) => async () => {
    await call("POST", `/models/${version.id}/use`);
    await refresh();
    return `Version ${version.number} is now in use.`;
  };
  const mayChoose = "admin" in document.body.dataset;
  /** @param {Version} version */
  const standing = (version) => {
    if (version.id === scoring) return tag("good", "In use");
    if (version.in_use) return tag("poor", "Not working");
    return mayChoose && action("Use this", `version ${version.number}`, use(version));
  };
  /** @type {Column<Version>[]} */
  const records = [
    [
      "Pairs ranked right",
      "number",
      ({ track_record: record }) => (typeof record?.pairs === "number" ? percent(record.pairs) : "–"),
    ],
    ["Correlation", "number", ({ track_record: record }) => record?.pearson.toFixed(2) ?? "–"],
  ];
  /** @type {Column<Version>[]} */
  const columns = [
    ["Version", "main", describe],
    ["Trained", "brief", (version) => moment(version.created_at)],
    ["Posts", "number", (version) => whole(version.posts)],
    ...(versions.some((version) => version.track_record) ? records : []),
    ["Actions", "controls", standing],
  ];
  return [stuck || (stale && notice("", `Due for retraining. ${stale}`)), table(columns, versions)];
}

/** @param {Version} version */
function describe({ number, recipe, goal, set_aside, problem }) {
  return [
    element("strong", {}, `Version ${number}`),
    muted([`Recipe: ${recipe}.`, goal && `Goal: ${goal}.`, set_aside].filter(Boolean).join(" ")),
    problem && notice("warning", problem),
  ];
}
