// The badge and the panel for one compose box.

import { dial, readingOf } from "../panel/dial.js";
import { button, element, region, stylesheet } from "../panel/dom.js";
import { Coach, createPanel } from "../panel/panel.js";
import { setListed } from "../shared/preferences.js";
import { detailsOf } from "../sites/site.js";
import { editorFor } from "./editors.js";
import { ask, openSettings } from "./messages.js";
import { HOST_TAG, placeBeside, themeBehind } from "./surroundings.js";

/** @import { Composer } from "../sites/site.js" */

// Left to bubble, these would set off the site's shortcuts (one of which posts) or move its focus.
const OWN_EVENTS = ["keydown", "keypress", "keyup", "click", "mousedown", "pointerdown", "input", "change", "paste"];
const DELETION_TIME = 1000; // milliseconds within which an emptied editor is the author's own doing

/**
 * @param {Composer} composer
 * @param {() => void} closeAll Closes every panel on the page.
 */
export function attachOverlay(composer, closeAll) {
  const { site, frame, editor } = composer;
  const life = new AbortController();
  const { signal } = life;
  const inPlace = () => editor.isConnected && site.frameOf(editor) === frame;
  const audience = () => (inPlace() ? (site.audience?.(frame, editor) ?? "public") : "direct");
  const coach = new Coach({ ...editorFor(editor, () => detailsOf(composer)), audience }, askWithNote, signal);

  // The host sits in the composer, so that a dialog's focus trap accepts it. As a popover, nothing there clips it.
  const host = document.createElement(HOST_TAG);
  host.popover = "manual";
  host.style.visibility = "hidden"; // until overlay.css has loaded
  const root = host.attachShadow({ mode: "closed", delegatesFocus: true });
  const badge = button({ class: "badge", "aria-expanded": "false" }, (click) =>
    isOpen() ? close() : open({ focus: click.detail === 0 }),
  );
  const layer = element("div", { class: "layer", lang: "en", hidden: "" }, badge);
  root.append(layer);
  const actions = [
    button({}, () => setListed("paused", location.hostname, true), `Pause on ${location.hostname}`),
    button({}, openSettings, "Settings"),
  ];
  const panel = createPanel(root, coach, { onClose: close, openSettings, actions });
  layer.append(panel.element);
  root.append(stylesheet(new URL("overlay.css", import.meta.url)));
  const isOpen = () => !panel.element.hidden;
  const hasFocus = () => root.activeElement !== null;

  /** @param {{focus: boolean}} options */
  function open({ focus }) {
    closeAll();
    panel.open();
    badge.setAttribute("aria-expanded", "true");
    place();
    if (focus) panel.element.focus();
  }

  function close() {
    if (!isOpen()) return;
    if (hasFocus()) editor.focus();
    panel.close();
    badge.setAttribute("aria-expanded", "false");
    place();
  }

  function place() {
    if (!host.isConnected) frame.append(host);
    if (host.isConnected && !host.matches(":popover-open")) host.showPopover();
    const { score, problem, locked } = coach.state;
    const wanted = Boolean(score || problem || locked) || isOpen();
    layer.hidden = !wanted;
    if (wanted) layer.hidden = !placeBeside(composer, badge, panel.element);
    host.tabIndex = layer.hidden ? -1 : 0;
    if (!layer.hidden) layer.style.colorScheme = themeBehind(editor);
  }

  // A box that the site emptied has been posted or discarded. One that the author emptied is being rewritten.
  let deletedAt = -Infinity;
  let hadText = false;
  const noteDeletion = () => (deletedAt = performance.now());
  editor.addEventListener("cut", noteDeletion, { signal });
  editor.addEventListener("keydown", ({ key }) => ["Backspace", "Delete"].includes(key) && noteDeletion(), { signal });

  const drawBadge = region(badge);
  let drawing = 0;
  coach.subscribe((state) => {
    const reading = readingOf(state);
    badge.setAttribute("aria-label", `Draftcast: ${reading.headline}`);
    badge.classList.toggle("behind", reading.score !== undefined && state.score?.draft !== state.draft);
    badge.title = reading.headline;
    drawBadge([reading.headline], () => [dial(reading), reading.caption && element("span", {}, reading.caption)]);
    // Layout is read once a frame, never inside a keystroke.
    cancelAnimationFrame(drawing);
    drawing = requestAnimationFrame(place);

    const emptied = hadText && !state.draft && !state.locked;
    hadText = Boolean(state.draft) || state.locked;
    if (emptied && performance.now() - deletedAt > DELETION_TIME) {
      queueMicrotask(() => {
        coach.startOver();
        close();
      });
    }
  });

  for (const name of OWN_EVENTS) root.addEventListener(name, (event) => event.stopPropagation());
  badge.addEventListener("mousedown", (event) => event.preventDefault()); // the caret stays in the draft
  /** @param {KeyboardEvent} event */
  const closeOnEscape = (event) => {
    if (event.key !== "Escape" || event.isComposing || !isOpen() || layer.hidden) return;
    event.preventDefault();
    event.stopImmediatePropagation(); // or the site would close its composer too
    close();
  };
  window.addEventListener("keydown", closeOnEscape, { capture: true, signal });
  coach.refresh();

  return {
    close,
    place,
    /** Catches up with the page. False once the editor is no longer this composer's. */
    check() {
      if (!inPlace()) return false;
      coach.refresh();
      place();
      return true;
    },
    switchFocus() {
      if (hasFocus()) editor.focus();
      else if (editor.matches(":focus") && audience() !== "direct") open({ focus: true });
    },
    remove() {
      life.abort();
      cancelAnimationFrame(drawing);
      host.remove();
    },
  };
}

/**
 * Says why the score is not personal when the page did not show who is signed in.
 * @type {typeof ask}
 */
async function askWithNote(route, body) {
  const answer = await ask(route, body);
  if (route !== "score" || (body && "author" in body)) return answer;
  const message = "This page does not show which account is signed in. For a personal score, use the toolbar popup.";
  return { .../** @type {object} */ (answer), notes: [{ code: "no_account", message }] };
}
