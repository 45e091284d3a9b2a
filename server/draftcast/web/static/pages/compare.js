import { contends } from "/panel/dial.js";
import { element } from "/panel/dom.js";
import { call } from "../api.js";
import { byId, fill, muted, notice, stack } from "../parts/controls.js";
import { accountPicker, PLAIN_POST, ranked, reading, unanswered } from "../parts/drafts.js";
import { keepControls, kept } from "../parts/keeping.js";
import { latest } from "../parts/timing.js";
import { percent } from "../words.js";

/** @import { Score } from "../types.js" */

const LETTERS = "ABCD";

/** @type {ReturnType<typeof slot>[]} */
const slots = [];
const author = accountPicker(() => refresh(0));
const refresh = latest(ask, show, clear);

/** @param {string} letter */
function slot(letter) {
  const name = `Draft ${letter}`;
  const text = element("textarea", { rows: "5", dir: "auto", autocomplete: "off" });
  const media = element("input", { type: "checkbox", "aria-label": `With an image or video (${letter})` });
  keepControls(name, [text, media]);
  const result = stack(reading(null));
  const fields = [
    element("label", { class: "field" }, name, text),
    element("label", { class: "check" }, media, "With an image or video"),
  ];
  const card = element("div", { class: "card" }, ...fields, result);
  card.addEventListener("input", () => refresh());
  const draft = () => ({ ...PLAIN_POST, author: author(), text: text.value, has_media: media.checked });
  return { name, text, draft, result, card, shown: "" };
}

/** A score stays only beside the draft that it was given for. */
function clear() {
  fill("verdict");
  for (const { card, draft, result, shown, text } of slots) {
    card.classList.remove("best");
    if (shown !== JSON.stringify(draft())) result.replaceChildren(text.value.trim() ? unanswered() : reading(null));
  }
}

async function ask() {
  const written = slots.filter(({ text }) => text.value.trim());
  const scored = await Promise.all(
    written.map(async (slot) => {
      const draft = slot.draft();
      return { slot, draft, answer: /** @type {Score} */ (await call("POST", "/score", draft)) };
    }),
  );
  const [best, next] = ranked(scored).filter(({ answer }) => contends(answer));
  const comparison = next && (await call("POST", "/compare", { a: best.draft, b: next.draft }));
  return { scored, best, next, comparison };
}

/** @param {Awaited<ReturnType<typeof ask>>} answer */
function show({ scored, best, next, comparison }) {
  const clear = comparison?.verdict === "better";
  for (const slot of slots) {
    slot.result.replaceChildren(reading(scored.find((each) => each.slot === slot) ?? null));
    slot.shown = JSON.stringify(slot.draft());
    slot.card.classList.toggle("best", clear && slot === best.slot);
  }
  const notes = (best?.answer.notes ?? []).map(({ message }) => muted(message));
  if (!comparison) {
    const why = "No verdict, since fewer than two of these can be compared.";
    return fill("verdict", scored.length > 1 && notice("", why), ...notes);
  }
  const odds = `The chance that ${best.slot.name} beats ${next.slot.name} is ${percent(Math.min(comparison.chance, 0.99))}.`;
  const verdict = element("strong", {}, clear ? `${best.slot.name} is the better bet. ` : "Too close to call. ");
  fill("verdict", notice(clear ? "done" : "", verdict, odds), ...notes);
}

function addSlot() {
  const added = slot(LETTERS[slots.length]);
  slots.push(added);
  byId("drafts").append(added.card);
  byId("another").hidden = slots.length === LETTERS.length;
  return added;
}

const lastWritten = [...LETTERS].findLastIndex((letter) => kept(`Draft ${letter}`)?.[0]);
while (slots.length <= Math.max(1, lastWritten)) addSlot();
refresh(0);
byId("another").addEventListener("click", () => addSlot().text.focus());
