/** Calling the REST API from a page, with the login cookie. */

export class ApiError extends Error {
  /** @param {number} status 0 when the server could not be reached. @param {string} message */
  constructor(status, message, headers = new Headers()) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

/** The cookie is read each time, because logging in again in another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )sceneloom_csrf=([^;]+)/)?.[1] ?? "";
}

/**
 * Send JSON, and throw an ApiError with the server's own words unless the answer is 2xx.
 * @param {string} method @param {string} url @param {unknown} [body] @param {RequestInit} [options]
 */
export async function send(method, url, body, options = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  let response;
  try {
    response = await fetch(url, { method, headers, body: JSON.stringify(body), ...options });
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new ApiError(0, "The server can't be reached. Check your connection.");
  }
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const message = problem?.detail ?? `The server answered with error ${response.status}.`;
  throw new ApiError(response.status, message, response.headers);
}

/**
 * The same, giving the answer's JSON, or null for 204.
 * @param {string} method @param {string} url @param {unknown} [body] @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function call(method, url, body, options) {
  const response = await send(method, url, body, options);
  return response.status === 204 ? null : response.json();
}
