import { element } from "/panel/dom.js";
import { amount, average, unitOf, whole } from "../words.js";
import { muted } from "./controls.js";

/** @import { Proof } from "../types.js" */

const FIFTHS = ["Worst-scored", "Lower", "Middle", "Higher", "Best-scored"];

/**
 * Whether scores held: one sentence, how far to trust it, and a bar for each fifth of the posts by score.
 * @param {Proof} proof
 */
export function proofOf(proof) {
  const { headline, advice, fifths, cap, goal } = proof;
  const said = [element("p", { class: "headline" }, headline), element("p", {}, advice)];
  if (!fifths.length) return said;
  const runaway = cap !== null && ` A runaway post counts as ${whole(cap)}, so that it cannot decide this.`;
  return [...said, bars(proof), muted(`Average ${unitOf(goal)} a post, in five equal groups by score.`, runaway)];
}

/** @param {Proof} proof */
function bars({ fifths, goal, verdict }) {
  const tallest = Math.max(...fifths.map((fifth) => fifth.average)) || 1;
  const columns = fifths.map((fifth, at) => {
    const bar = element("span", { class: "bar" });
    bar.style.setProperty("--share", String(fifth.average / tallest));
    return element("div", {}, element("strong", {}, average(fifth.average)), bar, element("small", {}, FIFTHS[at]));
  });
  const description = fifths.map((fifth, at) => `${FIFTHS[at]} fifth: ${amount(fifth.average, goal)}`).join(". ");
  const tone = verdict === "skill" ? "even" : "unclear";
  return element("div", { class: `fifths ${tone}`, role: "img", "aria-label": description }, ...columns);
}
