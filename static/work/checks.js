/** The live check of a sentence: through a WebSocket while there is one, and through HTTP while there is not. */

import { call } from "../site/api.js";
import { taskUrl } from "./connection.js";

/** @import { Listener } from "./types.js" */

const HTTP_DELAY = 250;
const HINT_DELAY = 700;
const RECONNECT_DELAY = 10_000;

export class Checks {
	/** @type {WebSocket | undefined} */
	#socket;
	#triedAt = -Infinity;
	/** @type {{task: {id: number}, text: string, listener: Listener} | undefined} */
	#latest;
	/** @type {number[]} */
	#timers = [];

	/** @param {string} path */
	constructor(path) {
		this.address = location.origin.replace(/^http/, "ws") + path;
	}

	/** @param {{id: number}} task @param {string} text @param {Listener} listener */
	check(task, text, listener) {
		this.stop();
		this.#latest = { task, text, listener };
		this.#connect();
		this.#ask();
		const hint = async () => listener.hint(text, (await call("POST", taskUrl(task, "hint"), { text })).known);
		if (text.trim()) this.#later(hint, HINT_DELAY);
	}

	stop() {
		this.#latest = undefined;
		this.#timers.splice(0).forEach((timer) => clearTimeout(timer));
	}

	/** Checks only advise, so one that fails is let go. @param {() => Promise<void>} request @param {number} delay */
	#later(request, delay) {
		this.#timers.push(setTimeout(() => request().catch(() => {}), delay));
	}

	#ask() {
		if (!this.#latest) return;
		const { task, text, listener } = this.#latest;
		if (this.#socket?.readyState === WebSocket.OPEN)
			return this.#socket.send(JSON.stringify({ assignment: task.id, text }));
		this.#later(async () => {
			if (this.#socket?.readyState === WebSocket.OPEN) return;
			const { verdict, sentences } = await call("POST", taskUrl(task, "check"), { text });
			listener.sentences(sentences);
			listener.verdict(text, verdict);
		}, HTTP_DELAY);
	}

	#connect() {
		if (this.#socket || performance.now() < this.#triedAt + RECONNECT_DELAY) return;
		this.#triedAt = performance.now();
		const socket = (this.#socket = new WebSocket(this.address));
		socket.addEventListener("open", () => this.#ask());
		socket.addEventListener("close", () => {
			this.#socket = undefined;
			this.#ask();
		});
		socket.addEventListener("message", (event) => {
			const news = JSON.parse(event.data);
			if (!this.#latest || news.assignment !== this.#latest.task.id) return;
			if (news.type === "verdict") return this.#latest.listener.verdict(news.text, news);
			this.#latest.listener.sentences(news.sentences);
			this.#ask(); // The new sentence may be the nearest.
		});
	}
}
