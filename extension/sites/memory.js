// What a site shows only now and then, kept for when it does not. Nothing secret goes here.

const PREFIX = `seen on ${location.hostname}: `;
const known = new Map(/** @type {[string, string][]} */ ([]));

chrome.storage.local.get().then((stored) => {
  for (const [key, value] of Object.entries(stored)) {
    if (key.startsWith(PREFIX) && !known.has(key)) known.set(key, String(value));
  }
});

/**
 * What the page shows now, or else what it last showed under this name, in this visit or an earlier one.
 * @param {string} name
 * @param {string | null | undefined} shown
 */
export function lastSeen(name, shown) {
  const key = PREFIX + name;
  if (shown && shown !== known.get(key)) {
    known.set(key, shown);
    if (chrome.runtime?.id) chrome.storage.local.set({ [key]: shown }); // it has no id once updated or turned off
  }
  return known.get(key);
}
