/** Unsent work, kept in the browser from the moment it is done until the server has it. */

/** @import { Entry, Task } from "./types.js" */

export class Shelf {
	/** @param {string} worker People who share a browser have a shelf each. */
	constructor(worker) {
		this.prefix = `sceneloom:${worker}:task:`;
		this.welcomeKey = `sceneloom:${worker}:welcomed`;
	}

	get welcomed() {
		return Boolean(withStorage((storage) => storage.getItem(this.welcomeKey)));
	}

	welcome() {
		withStorage((storage) => storage.setItem(this.welcomeKey, "yes"));
	}

	/** @param {Entry} entry */
	put(entry) {
		withStorage((storage) => storage.setItem(this.prefix + entry.task.id, JSON.stringify(entry)));
	}

	/** @param {Task} task */
	clear(task) {
		withStorage((storage) => storage.removeItem(this.prefix + task.id));
	}

	/** The latest first. @returns {Entry[]} */
	entries() {
		const stored = withStorage((storage) => Object.entries(storage)) ?? [];
		const entries = stored.filter(([key]) => key.startsWith(this.prefix)).map(([, value]) => JSON.parse(value));
		return entries.sort((a, b) => (b.task.draft?.at ?? 0) - (a.task.draft?.at ?? 0));
	}
}

/**
 * A browser may forbid storage or have none left. The server's copy of the draft remains.
 * @template T @param {(storage: Storage) => T} use
 */
function withStorage(use) {
	try {
		return use(localStorage);
	} catch {
		return undefined;
	}
}
