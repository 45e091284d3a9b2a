// Asking again and again, and asking once typing has paused.

import { pause } from "/panel/coach.js";
import { messagesOf, notice } from "./controls.js";

const TYPING_PAUSE = 200; // milliseconds

/**
 * Repeats `step` while the tab is on show, until it gives no more milliseconds to wait. It outlasts a server's restart.
 * @param {() => Promise<number | undefined>} step
 */
export async function keepAsking(step) {
  const warning = notice("warning");
  /** @type {number | undefined} */
  let wait;
  do {
    try {
      wait = await step();
      warning.remove();
    } catch (error) {
      const { status, message } = /** @type {import("../api.js").ApiError} */ (error);
      if (status === undefined || (status >= 400 && status < 429)) throw error;
      warning.textContent = message;
      if (!warning.isConnected) messagesOf().replaceChildren(warning);
      wait = 3000;
    }
    if (wait) await pause(wait);
    while (wait && document.hidden) await pause(500);
  } while (wait);
}

/**
 * Returns a function that asks after a pause, and shows only the answer to its latest call.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => void} show
 * @param {() => void} clear Takes away the answer on show, which is out of date from the moment of a call.
 */
export function latest(ask, show, clear = () => {}) {
  let turn = 0;
  const warning = notice("warning");
  return async (wait = TYPING_PAUSE) => {
    const own = ++turn;
    clear();
    await pause(wait);
    try {
      const answer = own === turn && (await ask());
      if (own !== turn) return;
      warning.remove();
      show(/** @type {Answer} */ (answer));
    } catch (error) {
      warning.textContent = /** @type {Error} */ (error).message;
      if (own === turn) messagesOf().replaceChildren(warning);
    }
  };
}
