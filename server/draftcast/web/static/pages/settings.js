import { element } from "/panel/dom.js";
import { authorPath, call, find } from "../api.js";
import { action, byId, confirmed, control, link, load, notice, onClick, onSubmit, row } from "../parts/controls.js";
import { follow } from "../parts/jobs.js";
import { OWN_ZONE, relative, whole } from "../words.js";

const author = document.body.dataset.author ?? "";
const path = authorPath(author);
const addPage = `/add?${new URLSearchParams({ author })}`;

/** @returns {Promise<void>} */
function showSource() {
  return load("source", async () => {
    const source = await find(`${path}/source`);
    if (!source) {
      const advice = "This account is not connected, so it changes only when you import newer files.";
      return [element("p", { class: "muted" }, advice), row(link(addPage, "Connect, or import files", "button"))];
    }
    const last = source.synced_at ? `Last fetched ${relative(source.synced_at)}.` : "Not fetched yet.";
    const followers = source.audience.at(-1)?.followers;
    const state = `Connected. ${last} Next: ${relative(source.due_at)}.${followers ? ` Followers: ${whole(followers)}.` : ""}`;
    return [
      element("p", {}, state),
      source.problem && notice("warning", `The last fetch failed. ${source.problem} `, link(addPage, "Connect again")),
      row(action("Fetch now", author, fetchNow), action("Disconnect", author, disconnect, "danger")),
    ];
  });
}

async function fetchNow() {
  await follow((await call("POST", `${path}/sync`)).job, byId("syncing"));
  await showSource();
}

async function disconnect() {
  if (!(await confirmed(`Disconnect ${author}?`, "Its posts stay, and its token is forgotten.", "Disconnect"))) return;
  await call("DELETE", `${path}/source`);
  await showSource();
}

onSubmit("choose", async () => {
  const { job } = await call("PATCH", path, { goal: control("goal").value || null, time_zone: control("zone").value });
  if (job) follow(job, byId("retraining"));
  return "Saved.";
});

byId("own-zone").textContent = `Use ${OWN_ZONE}`;
const offerOwnZone = () => (byId("own-zone").hidden = OWN_ZONE === control("zone").value);
offerOwnZone();
byId("zone").addEventListener("input", offerOwnZone);
byId("own-zone").addEventListener("click", () => {
  control("zone").value = OWN_ZONE;
  byId("save").focus(); // since this button goes
  control("zone").dispatchEvent(new Event("input", { bubbles: true }));
  byId("save").click();
});

onClick("delete", async () => {
  const consequence = "Its posts and models are deleted from this server for good.";
  if (!(await confirmed(`Delete ${author}?`, consequence, "Delete for good"))) return;
  await call("DELETE", path);
  location.assign("/");
});

showSource();
