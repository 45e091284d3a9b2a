import { registerMastodonServers } from "../shared/mastodon-servers.js";
import { readPairing } from "../shared/pairing.js";
import { ask } from "../shared/server.js";
import { addSelectionMenu, scoreSelection } from "./selection.js";
import { underStoredName } from "./server-names.js";

/** @import { Problem } from "../panel/types.js" */

// A content script may ask for these and nothing else. It never names an address or sees the token.
const ROUTES = ["score", "advice", "compare", "rewriter", "rewrites"];
const STAY_AWAKE = 20_000; // milliseconds; a browser stops a background that has called no API for 30 seconds

chrome.runtime.onMessage.addListener((message, sender, reply) => {
  if (message.open === "settings") chrome.runtime.openOptionsPage();
  if (!ROUTES.includes(message.route)) return false;
  const awake = setInterval(() => chrome.runtime.getPlatformInfo(), STAY_AWAKE);
  underStoredName(message.body, sender.url)
    .then((body) => ask(message.route, body))
    .then(
      (answer) => reply({ answer }),
      (/** @type {Problem} */ { code, message }) => reply({ problem: { code, message } }),
    )
    .finally(() => clearInterval(awake));
  return true;
});

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await setUp();
  if (reason === "install" && !(await readPairing())) await chrome.runtime.openOptionsPage();
});
chrome.runtime.onStartup.addListener(setUp);

chrome.permissions.onAdded.addListener(registerMastodonServers);
chrome.permissions.onRemoved.addListener(registerMastodonServers);
chrome.storage.local.onChanged.addListener((changes) => changes.mastodon && registerMastodonServers());

chrome.contextMenus.onClicked.addListener(scoreSelection);

chrome.commands.onCommand.addListener((command, tab) => {
  // On any other site nothing is listening.
  if (tab?.id) chrome.tabs.sendMessage(tab.id, { command }).catch(() => {});
});

function setUp() {
  return Promise.all([addSelectionMenu(), registerMastodonServers()]);
}
