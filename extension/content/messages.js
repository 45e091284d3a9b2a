// The content script's only way to the server is through the background, which holds the token.

/** @import { Ask, Problem } from "../panel/types.js" */

const RELOAD = { code: "reload", message: "The Draftcast extension was updated or turned off. Reload this page." };

/** @type {Ask} */
export async function ask(route, body) {
  const { answer, problem } = await send({ route, body });
  if (problem) throw Object.assign(new Error(problem.message), { code: problem.code });
  return answer;
}

export function openSettings() {
  send({ open: "settings" });
}

/**
 * @param {object} message
 * @returns {Promise<{answer?: unknown, problem?: Pick<Problem, "code" | "message">}>}
 */
async function send(message) {
  try {
    return await chrome.runtime.sendMessage(message);
  } catch {
    return { problem: RELOAD };
  }
}
