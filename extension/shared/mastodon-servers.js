// Mastodon runs on any host, so the user names theirs and the browser asks for leave to run there.

import { pagesOf } from "./addresses.js";
import { readPairing } from "./pairing.js";
import { BUILT_IN_SITES, readPreferences, setListed } from "./preferences.js";

const SCRIPT = { id: "mastodon", js: ["content/loader.js"] };

/**
 * Call this straight from a click: the browser prompts only then.
 * @param {string} host
 */
export async function addMastodonServer(host) {
  if (BUILT_IN_SITES.includes(host)) throw new Error(`Draftcast already works on ${host}.`);
  // The prompt may close the popup, so the host is listed before the answer comes.
  const asking = chrome.permissions.request({ origins: [pagesOf(host)] });
  await setListed("mastodon", host, true);
  if (await asking) return;
  await setListed("mastodon", host, false);
  throw new Error(`Draftcast needs the browser's permission to run on ${host}. Add it again and choose Allow.`);
}

/** @param {string} host */
export async function removeMastodonServer(host) {
  await setListed("mastodon", host, false);
  await setListed("paused", host, false);
  const pairing = await readPairing();
  if (pairing && new URL(pairing.address).hostname === host) return;
  await chrome.permissions.remove({ origins: [pagesOf(host)] });
}

/** The listed servers that the browser also allows. */
export async function allowedMastodonServers() {
  const { mastodon } = await readPreferences();
  const allowed = await Promise.all(mastodon.map((host) => chrome.permissions.contains({ origins: [pagesOf(host)] })));
  return mastodon.filter((_, at) => allowed[at]);
}

/** Makes the content script run on exactly those servers, in tabs that are already open too. */
export function registerMastodonServers() {
  return navigator.locks.request("mastodon-servers", async () => {
    const matches = (await allowedMastodonServers()).map(pagesOf);
    await chrome.scripting.unregisterContentScripts();
    if (!matches.length) return;
    await chrome.scripting.registerContentScripts([{ ...SCRIPT, matches }]);
    const tabs = await chrome.tabs.query({ url: matches });
    // A tab that is asleep or still loading gets the registered script instead.
    Promise.allSettled(
      tabs.map(({ id = 0 }) => chrome.scripting.executeScript({ target: { tabId: id }, files: SCRIPT.js })),
    );
  });
}
