/** The one line that says what to do next, with the other choices for that step. */

import { html } from "../site/dom.js";
import { keyButton } from "./buttons.js";
import { colourOf, needsBox, titleOf } from "./sketch.js";

/** @import { Thing } from "./types.js" */
/** @import { State } from "./state.js" */

const MAY_BE_PLURAL = /([^su]s|men|people|children)$/;

/** @param {Thing} thing */
function chip(thing) {
	const element = html("strong", { class: "subject" }, titleOf(thing));
	element.style.setProperty("--colour", colourOf(thing.id));
	return element;
}

/** @param {State} state @returns {(Node | string)[]} */
function instruction(state) {
	const { current, waiting, picking, step } = state;
	const { things, links } = state.sketch;
	const link = state.link(state.selected);
	if (state.problem) return [state.problem];
	if (picking)
		return current ? ["Pick the object to link ", chip(current), " to."] : ["Pick the object that goes here."];
	if (link && !link.predicate) return ["How are they related? Type it, or pick the words in the sentence."];
	if (current && !current.name && !current.offered)
		return ["What is it? Type its name, or pick the words in the sentence."];
	if (step === "accept all" && things.filter(needsBox).length > 1)
		return ["Are the dashed boxes right? Select any that is not."];
	if (waiting?.offered) return ["Is this box right for ", chip(waiting), "? If not, adjust it or draw another."];
	if (waiting?.each) return [`Box ${step === "no more" ? "the next" : "one"} of the `, chip(waiting), "."];
	if (waiting) {
		const reuse = state.reusable.length ? ", or pick an outlined one." : ".";
		return [`Drag ${waiting.count === 1 ? "a box around" : "one box around all"} the `, chip(waiting), reuse];
	}
	if (!things.length) return ["Pick the word for an object in the sentence, then draw its box."];
	if (step !== "submit") return ["Pick a coloured word to give it a box."];
	if (!links.length) return ["Pick the next object's word, or add attributes and links. Then submit."];
	return ["Check that the phrases match the sentence, then submit."];
}

/** Each choice's label, key and action. @param {State} state @returns {[string, string, () => void][]} */
function choices(state) {
	const { current, waiting, sketch } = state;
	if (state.picking) return [["Cancel", "Escape", () => state.select(state.selected)]];
	if (!waiting) {
		const unlinked = current?.name && sketch.things.length > 1 && !sketch.links.length;
		return unlinked ? [["Link it to another", "R", () => state.startLink()]] : [];
	}
	const others = (waiting.candidates?.length ?? 0) + state.reusable.length - (waiting.offered ? 1 : 0);
	const several = waiting.each ? "Box as a group" : waiting.count === 1 ? "There are several" : "Box each one";
	/** @type {[unknown, string, string, () => void][]} */
	const all = [
		[others > 0, "Try another box", "C", () => state.cycle()],
		[waiting.count !== 1 || (!waiting.each && MAY_BE_PLURAL.test(waiting.name)), several, "E", () => state.regroup()],
		[state.step !== "no more", "Not in the picture", "X", () => state.toggleAbsent()],
	];
	return all.filter(([shown]) => shown).map(([, ...choice]) => choice);
}

export class Prompt {
	#line = html("p", { role: "status" });
	#choices = html("div", { class: "choices" });
	element = html("div", { class: "prompt" }, this.#line, this.#choices);
	#said = "";
	#offered = "";

	/** @param {State} state */
	draw(state) {
		const [words, buttons] = [instruction(state), choices(state)];
		this.element.classList.toggle("refused", Boolean(state.problem));
		const text = words.map((part) => (typeof part === "string" ? part : `${part.textContent} ${state.selected}`));
		// A screen reader says the line again whenever it is written.
		if (this.#said !== (this.#said = String(text))) this.#line.replaceChildren(...words);
		if (this.#offered !== (this.#offered = String(buttons.map(([label]) => label)))) {
			this.#choices.replaceChildren(...buttons.map(([label, key, action]) => keyButton(label, key, action)));
		}
	}
}
