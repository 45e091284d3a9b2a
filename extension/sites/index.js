import { bluesky } from "./bluesky.js";
import { mastodon } from "./mastodon.js";
import { xClassic, xNew } from "./x.js";

/**
 * What may run on a host. X serves two clients, and mixes their parts in one page.
 * @param {string} host
 * @param {import("../shared/preferences.js").Preferences} preferences
 */
export function sitesAt(host, preferences) {
  if (preferences.paused.includes(host)) return [];
  if (host === "x.com") return [xClassic, xNew];
  if (host === "bsky.app") return [bluesky];
  return preferences.mastodon.includes(host) ? [mastodon] : [];
}
