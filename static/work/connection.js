/** Requests that outlast a dropped network or an expired login. */

import { ApiError, send } from "../site/api.js";
import { find } from "../site/dom.js";

const LONGEST_WAIT = 4000;
const TIMEOUT = 20_000;

/** @param {"offline" | "logged-out" | ""} trouble */
function showTrouble(trouble) {
	for (const name of ["offline", "logged-out"]) find(`#${name}`).hidden = name !== trouble;
}

/** @param {unknown} error */
function troubleOf(error) {
	if (!(error instanceof ApiError)) return "offline";
	if (error.status === 401 || error.message.startsWith("CSRF")) return "logged-out";
	return error.status === 0 || error.status === 429 || error.status >= 500 ? "offline" : "";
}

/**
 * Send until the server gives a real answer. Every call of the worker API is safe to repeat.
 * @param {string} method @param {string} url @param {() => unknown} [body] Asked for again at each try.
 * @returns {Promise<Response>}
 */
export async function insist(method, url, body = () => ({})) {
	for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
		try {
			const response = await send(method, url, body(), { signal: AbortSignal.timeout(TIMEOUT) });
			showTrouble("");
			return response;
		} catch (error) {
			const trouble = troubleOf(error);
			showTrouble(trouble);
			if (!trouble) throw error;
		}
		await new Promise((resolve) => setTimeout(resolve, wait));
	}
}

/** Send once, even if the page is closing. @param {string} method @param {string} url @param {unknown} [body] */
export function sendOff(method, url, body = {}) {
	return send(method, url, body, { keepalive: true }).catch(() => {});
}

/** @param {{id: number}} task @param {string} action */
export const taskUrl = (task, action) => `/api/v1/assignments/${task.id}/${action}`;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
