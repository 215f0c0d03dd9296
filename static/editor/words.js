/** The sentence. Each object's words have its colour, and picking other words makes an object of them. */

import { html } from "../site/dom.js";
import { colourOf, needsBox } from "./sketch.js";

/** @import { Span, Word } from "./types.js" */
/** @import { State } from "./state.js" */

export class Words {
	/** @type {Word[]} */
	#words = [];
	/** @type {{anchor: number, end: number} | undefined} The words being selected. */
	#range;

	/** @param {string} sentence @param {State} state @param {(text: string, span: Span) => void} onPick */
	constructor(sentence, state, onPick) {
		this.state = state;
		this.onPick = onPick;
		this.letters = [...sentence];
		this.element = html("p", { class: "sentence", role: "toolbar", "aria-label": "The sentence", dir: "auto" });
		let start = 0;
		for (const { segment, isWordLike } of new Intl.Segmenter("en", { granularity: "word" }).segment(sentence)) {
			const end = start + [...segment].length;
			const button = html("button", { type: "button", class: "word", tabindex: this.#words.length ? -1 : 0 }, segment);
			if (isWordLike) this.#words.push({ span: [start, end], button });
			this.element.append(isWordLike ? button : segment);
			start = end;
		}
		this.#listenToPointer();
		this.element.addEventListener("keydown", (event) => this.#pressKey(event));
		this.element.addEventListener("focusout", (event) => {
			if (this.#indexOf(event.relatedTarget) < 0) this.#select(undefined);
		});
	}

	focus() {
		this.#words.find(({ button }) => button.tabIndex === 0)?.button.focus();
	}

	/** @param {EventTarget | null} element */
	#indexOf(element) {
		return this.#words.findIndex(({ button }) => button === element);
	}

	/** The object that a word names. Of a plural's members, the one that is selected or next. @param {Word} [word] */
	#ownerOf(word) {
		const owners = this.state.sketch.things.filter(
			({ span }) => word && span && span[0] < word.span[1] && word.span[0] < span[1],
		);
		return owners.find(({ id }) => this.state.lit.includes(id)) ?? owners.find(needsBox) ?? owners[0];
	}

	#listenToPointer() {
		const { element, state } = this;
		/** @param {PointerEvent} event */
		const under = (event) => this.#indexOf(document.elementFromPoint(event.clientX, event.clientY));
		// The focus stays where it is, so that words can go into the field that has it.
		element.addEventListener("mousedown", (event) => event.preventDefault());
		element.addEventListener("pointerdown", (event) => {
			const index = under(event);
			if (index < 0 || event.button) return;
			element.setPointerCapture(event.pointerId);
			this.#select({ anchor: index, end: index });
		});
		element.addEventListener("pointermove", (event) => {
			const index = under(event);
			if (!event.buttons) state.hover(this.#ownerOf(this.#words[index])?.id);
			else if (this.#range && index >= 0) this.#select({ ...this.#range, end: index });
		});
		element.addEventListener("pointerup", () => this.#finish());
		element.addEventListener("pointercancel", () => this.#select(undefined));
		element.addEventListener("pointerleave", () => state.hover(undefined));
		element.addEventListener("click", (event) => {
			const index = this.#indexOf(event.target);
			if (event.detail || index < 0) return; // A pointer's click has been dealt with.
			this.#range ??= { anchor: index, end: index };
			this.#finish();
		});
	}

	/** Arrows walk along the words, and with Shift select several. @param {KeyboardEvent} event */
	#pressKey(event) {
		const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
		const index = this.#indexOf(event.target);
		if (!step) return;
		event.stopPropagation();
		const next = this.#words[index + step];
		if (!next) return;
		this.#words[index].button.tabIndex = -1;
		next.button.tabIndex = 0;
		next.button.focus();
		this.#select(event.shiftKey ? { anchor: this.#range?.anchor ?? index, end: index + step } : undefined);
	}

	/** @param {{anchor: number, end: number} | undefined} range */
	#select(range) {
		this.#range = range;
		const chosen = this.#chosen();
		for (const word of this.#words) word.button.classList.toggle("chosen", chosen.includes(word));
	}

	#chosen() {
		const { anchor = 0, end = 0 } = this.#range ?? {};
		return this.#range ? this.#words.slice(Math.min(anchor, end), Math.max(anchor, end) + 1) : [];
	}

	#finish() {
		const chosen = this.#chosen();
		this.#select(undefined);
		if (!chosen.length) return;
		/** @type {Span} */
		const span = [chosen[0].span[0], chosen[chosen.length - 1].span[1]];
		this.onPick(
			this.letters
				.slice(...span)
				.join("")
				.toLowerCase(),
			span,
		);
	}

	/** The object that has all of these words. @param {Span} span */
	ownerOf([start, end]) {
		const owners = this.#words
			.filter(({ span }) => start <= span[0] && span[1] <= end)
			.map((word) => this.#ownerOf(word));
		return owners.every((owner) => owner === owners[0]) ? owners[0] : undefined;
	}

	draw() {
		const { lit } = this.state;
		for (const word of this.#words) {
			const thing = this.#ownerOf(word);
			const { classList, style } = word.button;
			classList.toggle("named", Boolean(thing));
			classList.toggle("lit", Boolean(thing && lit.includes(thing.id)));
			classList.toggle("boxed", Boolean(thing && !needsBox(thing)));
			classList.toggle("absent", Boolean(thing?.absent));
			style.setProperty("--colour", thing ? colourOf(thing.id) : "");
		}
	}
}
