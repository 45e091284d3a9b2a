// Scores pasted or selected text, and turns Draftcast on or off for the site in the current tab.

import { pause } from "../panel/coach.js";
import { button, element } from "../panel/dom.js";
import { Coach, createPanel, textareaEditor } from "../panel/panel.js";
import { addMastodonServer, allowedMastodonServers } from "../shared/mastodon-servers.js";
import { BUILT_IN_SITES, setListed, watchPreferences } from "../shared/preferences.js";
import { ask, whoAmI } from "../shared/server.js";
import { accountName, attempt, byId } from "./page.js";

const STARTING_TIME = 500; // milliseconds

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
else {
  watchPreferences(showSite);
  await keepDraft();
}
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

/** A popup closes at any click outside it, so its draft waits in the browser's memory, out of every page's reach. */
async function keepDraft() {
  const { popup } = await chrome.storage.session.get("popup");
  if (Array.isArray(popup) && !draft.value) [draft.value, media.checked, reply.checked] = popup;
  draft.select(); // so that a paste replaces it
  const keep = () => chrome.storage.session.set({ popup: [draft.value, media.checked, reply.checked] });
  for (const control of [draft, media, reply]) control.addEventListener("input", keep);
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
  const [state, hint] = isPaused || !known ? ["Paused", ""] : await stateOf(tab);
  const [words, action] = known
    ? [`${state} on ${host}`, isPaused ? "Resume" : "Pause"]
    : [`Is ${host} your Mastodon server?`, "Add it"];
  const act = () => attempt(problem, () => (known ? setListed("paused", host, !isPaused) : addMastodonServer(host)));
  const site = byId("site", HTMLElement);
  const hadFocus = site.matches(":focus-within");
  const control = button({}, act, action);
  site.replaceChildren(element("span", {}, words), control);
  site.hidden = false;
  Object.assign(byId("site-hint", HTMLElement), { textContent: hint, hidden: !hint });
  if (hadFocus) control.focus();
}

/**
 * What the extension is doing in a supported site's tab, and what the author can do about it.
 * @param {chrome.tabs.Tab} tab
 */
async function stateOf({ id = -1 }) {
  const find = () => chrome.tabs.sendMessage(id, { command: "find-composer" }).catch(() => undefined);
  // A site that has just been resumed or added needs a moment to start.
  const found = (await find()) ?? (await pause(STARTING_TIME).then(find));
  if (found === undefined) return ["Not running", "Reload the page to start scoring there."];
  if (found) return ["Scoring drafts", ""];
  return ["No compose box found", "Start a post. If one is open, the site may have changed: paste your draft below."];
}
