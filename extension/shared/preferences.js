// What the user has chosen. Content scripts can read this storage, so nothing secret goes in it.

/** @typedef {{paused: string[], mastodon: string[]}} Preferences Each is a list of host names. */

export const BUILT_IN_SITES = ["x.com", "bsky.app"];

/** @returns {Promise<Preferences>} */
export function readPreferences() {
  return chrome.storage.local.get({ paused: [], mastodon: [] });
}

/**
 * @param {keyof Preferences} list
 * @param {string} host
 * @param {boolean} listed
 */
export async function setListed(list, host, listed) {
  const others = (await readPreferences())[list].filter((each) => each !== host);
  await chrome.storage.local.set({ [list]: listed ? [...others, host] : others });
}

/** @param {(preferences: Preferences) => unknown} listener Called now, and on every change. */
export function watchPreferences(listener) {
  const notify = async () => listener(await readPreferences());
  chrome.storage.local.onChanged.addListener(notify);
  notify();
}
