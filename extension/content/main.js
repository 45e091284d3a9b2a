// Gives each of the site's compose boxes an overlay, from its first focus until it leaves the page.

import { watchPreferences } from "../shared/preferences.js";
import { sitesAt } from "../sites/index.js";
import { attachOverlay } from "./overlay.js";

// Sites announce neither an attachment nor a change of account, audience, theme or layout, so while a compose box
// is open it is looked at this often, in milliseconds. That costs less than observing a busy timeline.
const CHECK_EVERY = 250;

/** @type {AbortController | undefined} */
let running;

watchPreferences((preferences) => {
  const sites = sitesAt(location.hostname, preferences);
  if (sites.length && !running) {
    running = new AbortController();
    run(sites, running.signal);
  } else if (!sites.length) {
    running?.abort();
    running = undefined;
  }
});

/**
 * @param {import("../sites/site.js").Site[]} sites
 * @param {AbortSignal} signal
 */
function run(sites, signal) {
  /** @type {Map<HTMLElement, ReturnType<typeof attachOverlay>>} */
  const overlays = new Map();
  const closeAll = () => overlays.forEach((overlay) => overlay.close());

  function adoptFocused() {
    const focused = document.activeElement;
    const site = sites.find(({ editor }) => focused?.matches(editor));
    const frame = focused && site?.frameOf(focused);
    if (!site || !frame) return;
    for (const editor of frame.querySelectorAll(site.editor)) {
      if (editor instanceof HTMLElement && !overlays.has(editor) && site.frameOf(editor) === frame) {
        overlays.set(editor, attachOverlay({ site, frame, editor }, closeAll));
      }
    }
  }

  function check() {
    if (document.hidden) return;
    for (const [editor, overlay] of overlays) {
      if (overlay.check()) continue;
      overlay.remove();
      overlays.delete(editor);
    }
    adoptFocused();
    for (const site of sites) site.watch?.();
  }

  /**
   * @param {{command?: string}} message
   * @param {unknown} _sender
   * @param {(answer: unknown) => void} reply
   */
  function onCommand({ command }, _sender, reply) {
    if (command === "find-composer") {
      reply(sites.some((site) => [...document.querySelectorAll(site.editor)].some((editor) => site.frameOf(editor))));
    }
    if (command === "toggle-advice") overlays.forEach((overlay) => overlay.switchFocus());
  }

  const place = () => overlays.forEach((overlay) => overlay.place());
  const timer = setInterval(check, CHECK_EVERY);
  document.addEventListener("focusin", adoptFocused, { capture: true, signal });
  document.addEventListener("scroll", place, { capture: true, passive: true, signal });
  window.addEventListener("resize", place, { signal });
  chrome.runtime.onMessage.addListener(onCommand);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    chrome.runtime.onMessage.removeListener(onCommand);
    overlays.forEach((overlay) => overlay.remove());
  });
  check();
}
