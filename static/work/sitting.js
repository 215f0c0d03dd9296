/** One task while it is on the screen: its draft, and the time spent on it. */

import { find } from "../site/dom.js";
import { insist, sendOff, taskUrl } from "./connection.js";

/** @import { Content, Task } from "./types.js" */
/** @import { Shelf } from "./shelf.js" */

// This device has each change at once, and sends it when the tab is hidden. So the server is asked seldom.
const SAVE_DELAY = 1000;
const BETWEEN_SAVES = 10_000;
const IDLE = 30_000; // A longer pause is not counted as work.
const RENEW_LEASE = 30_000;

export class Sitting {
	#lastActive = performance.now();
	#lastSent = performance.now();
	#nextSave = 0;
	/** @type {number | undefined} Set from a change until the server has it. */
	#timer;
	#ended = false;
	#status = find("#saved");

	/** @param {Task} task @param {Shelf} shelf */
	constructor(task, shelf) {
		this.task = task;
		this.shelf = shelf;
		this.seconds = task.draft?.seconds ?? 0;
		this.#status.textContent = "";
	}

	/** The worker moved or typed. */
	stir() {
		const now = performance.now();
		if (now - this.#lastActive < IDLE) this.seconds += (now - this.#lastActive) / 1000;
		this.#lastActive = now;
		if (now - this.#lastSent > RENEW_LEASE) this.#saveSoon();
	}

	/** The tab was hidden, so the time until the next move is not work. */
	pause() {
		this.#lastActive = -IDLE;
		if (this.#timer) sendOff("PUT", taskUrl(this.task, "draft"), { draft: this.task.draft });
	}

	/** @param {Content} content */
	save(content) {
		this.task.draft = { ...content, at: Date.now(), seconds: this.seconds };
		this.shelf.put({ task: this.task });
		this.#status.textContent = "Saved on this device";
		this.#saveSoon();
	}

	#saveSoon() {
		const delay = Math.max(SAVE_DELAY, this.#nextSave - performance.now());
		this.#timer ??= setTimeout(() => this.#upload(), delay);
	}

	async #upload() {
		const { task } = this;
		let sent = task.draft;
		const body = () => ({ draft: (sent = task.draft) });
		const saved = await insist("PUT", taskUrl(task, "draft"), body).catch(() => null);
		this.#lastSent = performance.now();
		this.#nextSave = this.#lastSent + BETWEEN_SAVES;
		this.#timer = undefined;
		if (this.#ended || !sent) return;
		if (sent !== task.draft) this.#saveSoon();
		else if (saved) this.#status.textContent = "Saved";
	}

	/** @param {boolean} unfinished The task is being put down, and its draft is still wanted. */
	end(unfinished) {
		if (unfinished) this.pause();
		clearTimeout(this.#timer);
		this.#ended = true;
		this.#status.textContent = "";
	}
}
