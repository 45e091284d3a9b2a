// The JSON API that scripts use too, reached with the session's cookie.

const CSRF_TOKEN = document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";

/** Its message is for the person. `status` is 0 where the server gave no answer. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} code
   * @param {number} [status]
   * @param {Record<string, string[]>} [question] The choices, where an answer would lift the refusal.
   */
  constructor(message, code, status = 0, question = {}) {
    super(message);
    this.code = code;
    this.status = status;
    this.question = question;
  }
}

/**
 * @param {string} method
 * @param {string} path Under /api/v1.
 * @param {object} [body] A form or a file goes as it is, anything else as JSON.
 */
export async function request(method, path, body) {
  const raw = body instanceof FormData || body instanceof Blob;
  const headers = { "X-CSRF-Token": CSRF_TOKEN, ...(!raw && { "Content-Type": "application/json" }) };
  const sent = raw ? body : JSON.stringify(body);
  const response = await fetch(`/api/v1${path}`, { method, headers, body: sent }).catch(() => {
    const changed = raw ? ", or the file has changed since you chose it" : "";
    throw new ApiError(`The server cannot be reached${changed}. Check, and try again.`, "offline");
  });
  if (response.ok) return response;
  if (response.status === 401 && path !== "/session") {
    location.assign("/sign-in");
    await new Promise(() => {}); // the page is going, so its script need not
  }
  const problem = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
  throw new ApiError(problem.message, problem.error, response.status, problem.question);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json();
}

/**
 * Null where there is no such thing.
 * @param {string} path
 */
export function find(path) {
  return call("GET", path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
}

/** @param {string} author */
export function authorPath(author) {
  return `/authors/${encodeURIComponent(author)}`;
}

/** @param {string} author */
export function accountPage(author) {
  return `/accounts/${encodeURIComponent(author).replace("%3A", ":").replace("%40", "@")}`;
}
