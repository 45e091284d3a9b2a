// A model's kept versions, for an author's model and the network's alike.

import { element } from "/panel/dom.js";
import { call } from "../api.js";
import { moment, percent, whole } from "../words.js";
import { action, empty, muted, notice, tag } from "./controls.js";
import { table } from "./tables.js";

/** @import { Version } from "../types.js" */
/** @import { Column } from "./tables.js" */

/**
 * @param {{stale: string | null, versions: Version[]}} history
 * @param {() => Promise<unknown>} refresh
 */
export function versionList({ stale, versions }, refresh) {
  if (!versions.length) return [empty("No model has been trained yet.")];
  const use = (/** @type {Version} */ version) => async () => {
    await call("POST", `/models/${version.id}/use`);
    await refresh();
    return `Version ${version.id} is now in use.`;
  };
  const mayChoose = "admin" in document.body.dataset;
  /** @type {Column<Version>[]} */
  const records = [
    ["Pairs ranked right", "number", ({ track_record: record }) => (record?.pairs ? percent(record.pairs) : "–")],
    ["Correlation", "number", ({ track_record: record }) => record?.pearson.toFixed(2) ?? "–"],
  ];
  /** @type {Column<Version>[]} */
  const columns = [
    ["Version", "main", describe],
    ["Trained", "brief", (version) => moment(version.created_at)],
    ["Posts", "number", (version) => whole(version.posts)],
    ...(versions.some((version) => version.track_record) ? records : []),
    [
      "Actions",
      "controls",
      (each) =>
        each.in_use ? tag("good", "In use") : mayChoose && action("Use this", `version ${each.id}`, use(each)),
    ],
  ];
  return [stale && notice("", `Due for retraining. ${stale}`), table(columns, versions)];
}

/** @param {Version} version */
function describe({ id, recipe, goal, set_aside, problem }) {
  return [
    element("strong", {}, `Version ${id}`),
    muted([`Recipe: ${recipe}.`, goal && `Goal: ${goal}.`, set_aside].filter(Boolean).join(" ")),
    problem && notice("warning", problem),
  ];
}
