/** The run of tasks: the one on the screen, the one fetched ahead, and answers on their way to the server. */

import { preload } from "../editor/stage.js";
import { ApiError } from "../site/api.js";
import { insist, messageOf, sendOff, taskUrl } from "./connection.js";
import { Sitting } from "./sitting.js";

/** @import { Answer, Kind, Screen, Shortage, Task } from "./types.js" */
/** @import { Shelf } from "./shelf.js" */

/** @param {Kind} kind @returns {Kind} */
export const otherKind = (kind) => (kind === "ground" ? "describe" : "ground");

export class Desk {
	/** @type {Sitting | undefined} */
	sitting;
	/** @type {{task: Task, picture: HTMLImageElement} | undefined} */
	#ahead;
	/** Requests that change what the worker holds go one at a time, so that their order is known. */
	#queue = Promise.resolve();
	#sending = false;
	#busy = false;

	/** @param {string} api The project's address in the API. @param {Shelf} shelf @param {Screen} screen */
	constructor(api, shelf, screen) {
		this.api = api;
		this.shelf = shelf;
		this.screen = screen;
	}

	/** @param {() => Promise<void>} step */
	#enqueue(step) {
		return (this.#queue = this.#queue.then(step).catch((error) => this.#stop(error)));
	}

	/** The same, for a step that the worker has to wait for. @param {() => Promise<void>} step */
	async #await(step) {
		if (this.#busy) return;
		this.screen.busy((this.#busy = true));
		await this.#enqueue(step);
		this.screen.busy((this.#busy = false));
	}

	/** @param {unknown} error */
	#stop(error) {
		this.#putDown();
		this.#ahead = undefined;
		this.screen.stopped(error);
	}

	/**
	 * Send what an earlier visit left unsent, then show a task of the first kind that has one.
	 * @param {Kind[]} kinds
	 */
	open(kinds) {
		return this.#await(async () => {
			const left = this.sitting?.task;
			this.#putDown();
			if (left && !left.draft && left.kind !== kinds[0]) await sendOff("POST", taskUrl(left, "return"));
			await this.release();
			for (const { task, answer } of this.shelf.entries()) {
				if (answer && !(await this.#deliver(task, answer))) return;
			}
			await this.#advance(kinds);
		});
	}

	/** Give back the task that was fetched ahead, so that it doesn't wait for its lease to run out. */
	async release() {
		const task = this.#ahead?.task;
		this.#ahead = undefined;
		// Another tab may have begun it.
		if (task && !this.#withShelvedDraft(task).draft) await sendOff("POST", taskUrl(task, "return"));
	}

	/** @param {Answer} answer */
	submit(answer) {
		const { sitting } = this;
		if (!sitting || this.#busy) return;
		const { task } = sitting;
		sitting.stir();
		const whole = {
			...answer,
			active_seconds: Math.round(sitting.seconds * 10) / 10,
			pasted: Boolean(task.draft?.pasted),
		};
		this.shelf.put({ task, answer: whole });
		// The editor has checked the graph, so it can go in the background. A sentence is for the server to judge.
		if (answer.graph && !task.wait && !this.#sending && this.#showAhead()) {
			this.#sending = true;
			this.#enqueue(async () => {
				const stored = await this.#deliver(task, whole);
				this.#sending = false;
				if (stored) this.#lookAhead(true);
			});
		} else {
			this.#await(async () => {
				if (this.sitting === sitting && (await this.#deliver(task, whole))) await this.#moveOn(task);
			});
		}
	}

	/** @param {"skip" | "report"} action @param {object} [body] */
	decline(action, body = {}) {
		const task = this.sitting?.task;
		if (!task) return;
		this.#await(async () => {
			await insist("POST", taskUrl(task, action), () => body).catch((error) => {
				if (error.status !== 404) throw error;
			});
			this.shelf.clear(task);
			await this.#moveOn(task);
		});
	}

	/**
	 * False if the answer was refused. Its task is then back on the screen.
	 * @param {Task} task @param {Answer} answer
	 */
	async #deliver(task, answer) {
		let response;
		try {
			response = await insist("POST", taskUrl(task, "submit"), () => answer);
		} catch (error) {
			if (error instanceof ApiError && error.status === 403) throw error;
			this.shelf.put({ task });
			if (this.sitting?.task !== task) this.#show(task);
			this.screen.refusal(messageOf(error));
			this.#lookAhead(true);
			return false;
		}
		if (this.sitting?.task === task) this.#putDown(false);
		this.shelf.clear(task);
		await this.screen.receipt(await response.json());
		return true;
	}

	/** @param {Task} finished */
	async #moveOn({ kind }) {
		this.#putDown(false);
		if (this.#showAhead()) this.#lookAhead(true);
		else await this.#advance([kind, otherKind(kind)]);
	}

	/** @param {Kind[]} kinds */
	async #advance(kinds) {
		const shortages = [];
		for (const kind of kinds) {
			const begun = this.shelf.entries().find(({ task }) => task.kind === kind)?.task;
			const found = begun ?? (await this.#lease(kind, false));
			if ("id" in found) {
				this.#show(found);
				this.#lookAhead(Boolean(begun));
				return;
			}
			shortages.push(found);
		}
		this.screen.nothing(shortages);
	}

	/** @param {Kind} kind @param {boolean} ahead @returns {Promise<Task | Shortage>} */
	async #lease(kind, ahead) {
		const response = await insist("POST", `${this.api}/next`, () => ({ kind, ahead }));
		if (response.status !== 204) return response.json();
		const [reason, message] = ["Reason", "Message"].map((name) => response.headers.get(`Sceneloom-${name}`) ?? "");
		return { kind, reason, message, seconds: Number(response.headers.get("Retry-After")) };
	}

	/**
	 * Fetch the task after this one, and its photo.
	 * @param {boolean} stale The one on the screen was fetched a while ago.
	 */
	#lookAhead(stale) {
		const { sitting } = this;
		// The turn of the event loop lets the step that asked for this end first.
		if (sitting) setTimeout(() => this.#enqueue(() => this.#fetchAfter(sitting, stale)));
	}

	/** @param {Sitting} sitting @param {boolean} stale */
	async #fetchAfter(sitting, stale) {
		const { task } = sitting;
		const movedOn = () => this.sitting !== sitting || this.#busy;
		if (movedOn()) return;
		let found = stale ? await this.#lease(task.kind, false) : task;
		if (movedOn()) return;
		if ("id" in found && found.id === task.id) {
			if (stale) this.#refresh(task, found);
			if (task.wait) return;
			found = await this.#lease(task.kind, true);
		} else if (!task.draft) {
			// Its lease was lost before the worker had begun.
			this.#putDown();
			return this.#advance([task.kind, otherKind(task.kind)]);
		} else if ("id" in found && found.image.url === task.image.url && found.sentence === task.sentence) {
			// Its lease was lost, and the same work has been leased again.
			this.shelf.clear(task);
			this.#show({ ...found, draft: task.draft });
			this.sitting?.save(task.draft);
			return this.#lookAhead(false);
		}
		if ("id" in found) this.#ahead = { task: this.#withShelvedDraft(found), picture: preload(found.image) };
	}

	/** @param {Task} task @param {Task} fresh */
	#refresh(task, fresh) {
		const newerDraft = (fresh.draft?.at ?? 0) > (task.draft?.at ?? 0); // From another device.
		const newerBoxes = !task.draft && JSON.stringify(fresh.suggestion) !== JSON.stringify(task.suggestion);
		Object.assign(task, fresh, { draft: newerDraft ? fresh.draft : task.draft });
		this.screen.refresh(task, newerDraft || newerBoxes);
	}

	/** @param {Task} task */
	#withShelvedDraft(task) {
		const draft = this.shelf.entries().find((entry) => entry.task.id === task.id)?.task.draft;
		return draft && draft.at > (task.draft?.at ?? 0) ? { ...task, draft } : task;
	}

	#showAhead() {
		const ahead = this.#ahead;
		if (!ahead) return false;
		this.#putDown(false);
		this.#show(ahead.task, ahead.picture);
		return true;
	}

	/** @param {Task} task @param {HTMLImageElement} [picture] */
	#show(task, picture) {
		this.#putDown();
		if (this.#ahead?.task.id === task.id) this.#ahead = undefined;
		this.sitting = new Sitting(task, this.shelf);
		this.screen.task(task, picture);
	}

	#putDown(unfinished = true) {
		this.sitting?.end(unfinished);
		this.sitting = undefined;
	}
}
