import { element } from "/panel/dom.js";
import { call } from "../api.js";
import { byId, confirmed, control, load, notice, onClick, onSubmit, tag } from "../parts/controls.js";
import { table } from "../parts/tables.js";
import { capitalised } from "../words.js";

/** @typedef {{subject: string, status: "ok" | "warning" | "failed", message: string}} Finding */
/** @typedef {{name: string, kind: string, distribution: string, release: string, error: string | null, failure: string | null}} Plugin */

/** @type {Record<Finding["status"], [string, string]>} */
const STATUSES = { ok: ["good", "Fine"], warning: ["poor", "Warning"], failed: ["poor", "Failed"] };

/** @param {string} message With commands in backticks. */
const withCode = (message) => message.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

const examine = () =>
  load("findings", async () => [
    table(
      [
        ["Status", "brief", (/** @type {Finding} */ { status }) => tag(...STATUSES[status])],
        ["Check", "brief", ({ subject }) => element("strong", {}, capitalised(subject))],
        ["Finding", "main", ({ message }) => element("p", {}, ...withCode(message))],
      ],
      await call("GET", "/doctor"),
    ),
  ]);

async function readLog() {
  const log = byId("log");
  log.textContent = await call("GET", "/logs").then(
    ({ lines }) => lines.join("\n") || "Nothing has been logged yet.",
    (error) => error.message,
  );
  log.scrollTop = log.scrollHeight;
}

load("plugins", async () => {
  /** @type {Plugin[]} */
  const plugins = await call("GET", "/plugins");
  const faulty = plugins.filter(({ error, failure }) => error ?? failure);
  const all = table(
    [
      ["Name", "main", (/** @type {Plugin} */ { name }) => element("strong", {}, name)],
      ["Kind", "brief", ({ kind }) => kind],
      ["From", "brief", ({ distribution, release }) => `${distribution} ${release}`],
      ["State", "brief", (plugin) => (faulty.includes(plugin) ? tag("poor", "Failing") : tag("good", "Loaded"))],
    ],
    plugins,
  );
  return [
    ...faulty.map(({ name, error, failure }) =>
      notice("warning", element("strong", {}, `${name}: `), error ?? failure),
    ),
    element(
      "details",
      {},
      element("summary", {}, `${plugins.length} installed, ${faulty.length || "none"} failing`),
      all,
    ),
  ];
});

onSubmit("restore", async () => {
  const consequence = "Every post, model and person here is replaced by the backup’s. You stay, as an admin.";
  if (!(await confirmed("Restore this backup?", consequence, "Replace everything"))) return;
  await call("PUT", "/backup", control("backup-file").files?.[0]);
  await examine();
  return "The backup is restored.";
});

onClick("examine", examine);
onClick("reread", readLog);
examine();
readLog();
