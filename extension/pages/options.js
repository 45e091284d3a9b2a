import { button, element, ignoringDoubleClicks, region } from "../panel/dom.js";
import { mastodonHost, pagesOf, serverAddress } from "../shared/addresses.js";
import { addMastodonServer, allowedMastodonServers, removeMastodonServer } from "../shared/mastodon-servers.js";
import { readPairing } from "../shared/pairing.js";
import { BUILT_IN_SITES, readPreferences, setListed, watchPreferences } from "../shared/preferences.js";
import { pair, unpair, whoAmI } from "../shared/server.js";
import { accountName, attempt, byId } from "./page.js";

const pairingForm = byId("pairing", HTMLFormElement);
const addressField = byId("address", HTMLInputElement);
const codeField = byId("code", HTMLInputElement);
const hostField = byId("host", HTMLInputElement);
const connection = byId("connection", HTMLElement);
const drawSites = region(byId("sites", HTMLElement));

onSubmit(pairingForm, async () => {
  const address = serverAddress(addressField.value);
  const { protocol, hostname } = new URL(address);
  if (protocol === "https:" && !(await chrome.permissions.request({ origins: [pagesOf(hostname)] }))) {
    throw new Error(`Draftcast needs the browser's permission to reach ${hostname}. Pair again and choose Allow.`);
  }
  await pair(address, codeField.value.trim());
  codeField.value = "";
  await showConnection();
});

onSubmit(byId("mastodon", HTMLFormElement), async () => {
  await addMastodonServer(mastodonHost(hostField.value));
  hostField.value = "";
});

watchPreferences(showSites);
chrome.permissions.onAdded.addListener(showSites);
chrome.permissions.onRemoved.addListener(showSites);
showConnection();
showShortcut();

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} action
 */
function onSubmit(form, action) {
  form.querySelectorAll("button").forEach(ignoringDoubleClicks);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await attempt(form.querySelector(".error"), action);
    form.ariaBusy = null;
  });
}

async function showConnection() {
  const pairing = await readPairing();
  pairingForm.hidden = Boolean(pairing);
  if (!pairing) return connection.replaceChildren();
  addressField.value = pairing.address;
  const leave = button({}, () => attempt(pairingForm.querySelector(".error"), endPairing), "Unpair");
  /** @param {HTMLElement} message */
  const status = (message) => element("div", { class: "row" }, message, ignoringDoubleClicks(leave));
  connection.replaceChildren(status(element("p", {}, `Reaching ${pairing.address}…`)));
  try {
    const { name, authors } = await whoAmI();
    const rows = authors.map((account) => {
      const model = account.basis === "personal" ? "personal model" : "no model yet, so general scores";
      const detail = element("span", { class: "muted" }, `${account.posts.toLocaleString()} posts, ${model}`);
      return element("li", { class: "row" }, element("span", {}, accountName(account)), detail);
    });
    const none = element("p", { class: "muted" }, "No accounts yet. Import your posts on the dashboard.");
    const dashboard = element("a", { href: pairing.address, target: "_blank" }, pairing.address);
    connection.replaceChildren(
      status(element("p", {}, "Paired with ", dashboard, ` as ${name}.`)),
      rows.length ? element("ul", {}, ...rows) : none,
    );
  } catch (error) {
    connection.replaceChildren(status(element("p", { class: "error" }, /** @type {Error} */ (error).message)));
    pairingForm.hidden = false;
  }
}

async function endPairing() {
  const revoked = await unpair();
  await showConnection();
  if (!revoked) throw new Error("Unpaired, but the server could not be told. Revoke this browser on its dashboard.");
}

async function showSites() {
  const [{ paused }, servers] = await Promise.all([readPreferences(), allowedMastodonServers()]);
  /** @param {string} host */
  const row = (host) => {
    const box = element("input", { type: "checkbox", "data-key": host });
    box.checked = !paused.includes(host);
    box.addEventListener("change", () => setListed("paused", host, !box.checked));
    const remove = button({ "aria-label": `Remove ${host}` }, () => removeMastodonServer(host), "Remove");
    return element(
      "li",
      { class: "row" },
      element("label", { class: "tick" }, box, host),
      servers.includes(host) && remove,
    );
  };
  drawSites([paused, servers], () => [...BUILT_IN_SITES, ...servers].map(row));
}

async function showShortcut() {
  const command = (await chrome.commands.getAll()).find(({ name }) => name === "toggle-advice");
  if (command?.shortcut) byId("shortcut", HTMLElement).append(", or press ", element("kbd", {}, command.shortcut));
}
