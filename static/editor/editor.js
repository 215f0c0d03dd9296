/**
 * The grounding editor: a sentence, a photo, and the graph that joins them.
 * Pages that use it link editor/editor.css, editor/panel.css and graph/graph.css, and give its element a height.
 */

import { html } from "../site/dom.js";
import { iconButton, keyButton, keyCap } from "./buttons.js";
import { pressKey } from "./keyboard.js";
import { Overlay } from "./overlay.js";
import { Panel } from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { Prompt } from "./prompt.js";
import { graphOf, needsBox, sketchOf } from "./sketch.js";
import { Stage } from "./stage.js";
import { State } from "./state.js";
import { Words } from "./words.js";

/** @import { EditorOptions, GraphObject, Span } from "./types.js" */

const STAGE_LABEL =
	"The photo. Space starts a box, the arrows move it, Shift and the arrows size it, and Enter accepts it.";

export class Editor {
	#prompt = new Prompt();
	#undo = iconButton("undo", "Undo (Ctrl+Z)", () => this.state.undo());
	#redo = iconButton("redo", "Redo (Ctrl+Shift+Z)", () => this.state.redo());
	#primary = keyButton("", "Enter", () => this.proceed(), "primary");
	#byTouch = false;

	/** @param {HTMLElement} parent Its content is replaced. @param {EditorOptions} options */
	constructor(parent, options) {
		const { readOnly = false } = options;
		this.options = options;
		this.state = new State(
			options.sketch ?? sketchOf(options.graph ?? null, Boolean(options.suggested)),
			options.boxes ?? [],
			options.singulars ?? {},
		);
		this.stage = new Stage(options.image, readOnly ? "The photo" : STAGE_LABEL, options.picture);
		this.overlay = new Overlay(this.stage, this.state, readOnly);
		this.words = new Words(options.sentence, this.state, (text, span) => this.#takeWords(text, span));
		this.panel = new Panel(this.state, readOnly);
		const [prompt, history] = readOnly ? [[], []] : [[this.#prompt.element], [this.#undo, this.#redo]];
		this.element = html(
			"div",
			{ class: "editor", tabindex: -1 },
			html("div", { class: "brief" }, this.words.element, ...prompt),
			this.stage.element,
			this.panel.element,
			html(
				"div",
				{ class: "bar" },
				html("div", { class: "aside" }, ...history, this.stage.controls),
				...(options.actions ?? []),
				this.#primary,
			),
		);
		parent.replaceChildren(this.element);
		this.#listen();
		this.#draw();
		this.stage.measure();
		this.focus();
	}

	#listen() {
		const { state, stage, element, options } = this;
		stage.addEventListener("view", () => this.overlay.follow());
		state.addEventListener("show", () => this.#draw());
		state.addEventListener("edit", () => options.onChange?.());
		state.addEventListener("ask", (event) => {
			// On a touch screen this would bring up a keyboard over the sentence, whose words are quicker to tap.
			if (!this.#byTouch) this.panel.focusLabel(/** @type {CustomEvent} */ (event).detail);
		});
		element.addEventListener("pointerdown", (event) => (this.#byTouch = event.pointerType === "touch"), true);
		element.addEventListener("keydown", (event) => {
			this.#byTouch = false;
			if (options.readOnly ? stage.steer(event.key) : pressKey(this, event)) event.preventDefault();
		});
		element.addEventListener("click", (event) => {
			// After a click on a button, Enter should go on meaning the next step.
			if (event.detail && document.activeElement?.matches(".editor button")) this.focus();
		});
		if (!options.readOnly) listenToPointer(this.overlay);
	}

	#draw() {
		const { state, element } = this;
		const hadFocus = element.contains(document.activeElement);
		this.words.draw();
		this.#prompt.draw(state);
		this.overlay.draw();
		this.panel.draw();
		this.#drawBar();
		const focused = document.activeElement;
		if (hadFocus && (!element.contains(focused) || focused?.matches(":disabled"))) this.focus();
	}

	#drawBar() {
		const { step, sketch, past, future } = this.state;
		const { submitLabel = "Submit", onSubmit } = this.options;
		const offers = sketch.things.filter(needsBox).length;
		const accept = step === "accept all" && offers > 1 ? `Accept ${offers} boxes` : "Accept box";
		const label = { submit: submitLabel, draw: submitLabel, accept, "accept all": accept, "no more": "No more" }[step];
		if (this.#primary.firstChild?.textContent !== label) this.#primary.replaceChildren(label, keyCap("Enter"));
		this.#primary.hidden = !onSubmit && label === submitLabel;
		this.#primary.classList.toggle("primary", step !== "draw" && sketch.things.length > 0);
		this.#undo.disabled = !past.length;
		this.#redo.disabled = !future.length;
	}

	/**
	 * Words go to the field that is being filled in, or pick their object, or become a new one.
	 * @param {string} text @param {Span} span
	 */
	#takeWords(text, span) {
		const { state } = this;
		const { current } = state;
		const [owner, link] = [this.words.ownerOf(span), state.link(state.selected)];
		/** @param {string} field */
		const inField = (field) => document.activeElement?.matches(`.editor input.${field}`);
		if (this.options.readOnly) state.select(owner?.id);
		else if (owner && (state.picking || current?.name !== "")) state.pick(owner.id);
		else if (link && (inField("predicate") || !link.predicate)) state.amend(link.id, { predicate: text });
		else if (current && inField("attributes")) {
			state.amend(current.id, { attributes: [current.attributes, text].filter(Boolean).join(", ") });
		} else if (current && inField("name")) state.amend(current.id, { name: text, span });
		else state.nameFromWords(text, span);
		// Picking the end of a new link has put the focus on its predicate.
		if (!owner || !inField("predicate")) this.focus();
	}

	focus() {
		this.stage.surface.focus({ preventScroll: true });
	}

	/** Take the next step: accept what is offered, or submit. */
	proceed() {
		if (this.options.readOnly || this.state.proceed()) this.options.onSubmit?.(this.graph());
	}

	/** @param {GraphObject[]} boxes The image's earlier boxes, as they are now. */
	offer(boxes) {
		this.state.earlier = boxes;
		this.state.show();
	}

	graph() {
		return graphOf(this.state.sketch);
	}

	/** Show why the graph was refused, and select the object that the message quotes. @param {string} message */
	refuse(message) {
		this.state.refuse(message, this.state.sketch.things.find(({ name }) => message.includes(`“${name}”`))?.id);
	}

	destroy() {
		this.stage.destroy();
		this.element.remove();
	}
}
