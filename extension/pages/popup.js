// Scores pasted or selected text, and turns Draftcast on or off for the site in the current tab.

import { button, element } from "../panel/dom.js";
import { Coach, createPanel, textareaEditor } from "../panel/panel.js";
import { addMastodonServer, allowedMastodonServers } from "../shared/mastodon-servers.js";
import { BUILT_IN_SITES, setListed, watchPreferences } from "../shared/preferences.js";
import { ask, whoAmI } from "../shared/server.js";
import { accountName, attempt, byId } from "./page.js";

const draft = byId("draft", HTMLTextAreaElement);
const author = byId("author", HTMLSelectElement);
const media = byId("media", HTMLInputElement);
const reply = byId("reply", HTMLInputElement);
const problem = byId("problem", HTMLElement);

const details = () => ({ author: author.value || undefined, has_media: media.checked, is_reply: reply.checked });
const coach = new Coach(textareaEditor(draft, details), ask);
const openSettings = () => chrome.runtime.openOptionsPage();
createPanel(byId("panel", HTMLElement).attachShadow({ mode: "open" }), coach, { openSettings }).open();

byId("settings", HTMLElement).addEventListener("click", openSettings);
byId("details", HTMLElement).addEventListener("change", () => coach.refresh());
author.addEventListener("change", () => localStorage.setItem("author", author.value));
draft.addEventListener("input", () => problem.replaceChildren()); // from here on the panel says what is wrong

if (location.search === "?selection") await takeSelection();
else watchPreferences(showSite);
await attempt(problem, listAccounts);
coach.refresh();

async function listAccounts() {
  const { authors } = await whoAmI();
  author.prepend(...authors.map((account) => element("option", { value: account.author }, accountName(account))));
  const chosen = localStorage.getItem("author");
  author.selectedIndex = Math.max(
    0,
    [...author.options].findIndex((option) => option.value === chosen),
  );
}

async function takeSelection() {
  document.body.classList.add("window");
  const { selection = "" } = await chrome.storage.session.get("selection");
  await chrome.storage.session.remove("selection");
  draft.value = String(selection);
}

/** @param {import("../shared/preferences.js").Preferences} preferences */
async function showSite({ paused }) {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (!tab?.url?.startsWith("https://")) return;
  const host = new URL(tab.url).hostname;
  const known = [...BUILT_IN_SITES, ...(await allowedMastodonServers())].includes(host);
  const isPaused = paused.includes(host);
  const [words, action] = known
    ? [`${isPaused ? "Paused" : "Scoring drafts"} on ${host}`, isPaused ? "Resume" : "Pause"]
    : [`Is ${host} your Mastodon server?`, "Add it"];
  const act = () => attempt(problem, () => (known ? setListed("paused", host, !isPaused) : addMastodonServer(host)));
  const site = byId("site", HTMLElement);
  const hadFocus = site.matches(":focus-within");
  const control = button({}, act, action);
  site.replaceChildren(element("span", {}, words), control);
  site.hidden = false;
  if (hadFocus) control.focus();
}
