/** Pass 1: the photo, what has been said about it, and a place to say something new. */

import { keyButton } from "../editor/buttons.js";
import { frame, Mark } from "../editor/overlay.js";
import { Stage } from "../editor/stage.js";
import { html, set, svg } from "../site/dom.js";

/** @import { Span } from "../editor/types.js" */
/** @import { DescriberOptions, Task, Verdict } from "./types.js" */

const MAX_SENTENCE = 500;
const GUIDANCE = "Say what things are, what they look like, and how they relate.";

/** A text with some of its words marked. @param {string} text @param {Span[]} spans */
function marked(text, spans) {
	const letters = [...text];
	const parts = spans.flatMap(([start, end], index) => [
		letters.slice(spans[index - 1]?.[1] ?? 0, start).join(""),
		html("mark", {}, letters.slice(start, end).join("")),
	]);
	return [...parts, letters.slice(spans.at(-1)?.[1] ?? 0).join("")];
}

export class Describer {
	#field = html("textarea", {
		rows: 1,
		maxlength: MAX_SENTENCE,
		dir: "auto",
		enterkeyhint: "send",
		placeholder: "Write something new about any part of the photo",
		"aria-label": "Your sentence",
		"aria-describedby": "advice",
	});
	/** Lies behind the field with the same text, to mark its words and give it its height. */
	#mirror = html("div", { "aria-hidden": "true", dir: "auto" });
	#advice = html("p", { id: "advice", role: "status" });
	#meter = html("progress", { "aria-label": "Closeness to an earlier sentence" });
	#prompt = html("div", { class: "prompt" }, this.#advice, this.#meter);
	#list = html("ol", { class: "plain said" });
	#shading = html("input", { type: "checkbox" });
	#coverage = html("label", { class: "row small" }, this.#shading, "Shade what has been described");
	/** @type {Verdict | undefined} */
	#verdict;
	/** @type {string[]} The sentence's facts, if the photo has every one of them already. */
	#known = [];
	#refusal = "";

	/** @param {HTMLElement} parent @param {DescriberOptions} options */
	constructor(parent, options) {
		const { task } = options;
		this.options = options;
		this.earlier = task.earlier;
		this.boxes = task.boxes;
		this.pasted = Boolean(task.draft?.pasted);
		this.#field.value = task.draft?.text ?? "";
		this.stage = new Stage(task.image, "The photo. Plus and minus zoom, and the arrows pan.", options.picture);
		const heading = html("header", {}, html("h2", {}, "Already said"));
		const submit = keyButton("Submit", "Enter", () => this.#submit(), "primary");
		this.element = html(
			"div",
			{ class: "editor describer" },
			html("div", { class: "brief" }, html("div", { class: "writing" }, this.#mirror, this.#field), this.#prompt),
			this.stage.element,
			html(
				"section",
				{ class: "panel", tabindex: 0, "aria-label": "Already said" },
				html("div", {}, heading, this.#list),
				this.#coverage,
			),
			html("div", { class: "bar" }, html("div", { class: "aside" }, this.stage.controls), ...options.actions, submit),
		);
		parent.replaceChildren(this.element);
		this.#listen();
		this.#check();
		this.stage.measure();
		this.focus();
	}

	#listen() {
		const { stage } = this;
		this.#field.addEventListener("input", (event) => {
			this.pasted ||= /^insertFrom(Paste|Drop)/.test(/** @type {InputEvent} */ (event).inputType);
			this.#refusal = "";
			this.#known = [];
			this.options.onChange?.({ text: this.#field.value, pasted: this.pasted });
			this.#check();
		});
		this.#field.addEventListener("keydown", (event) => {
			if (event.key !== "Enter" || event.isComposing) return;
			event.preventDefault();
			if (!event.repeat) this.#submit();
		});
		stage.surface.addEventListener(
			"keydown",
			(event) => !event.ctrlKey && !event.metaKey && stage.steer(event.key) && event.preventDefault(),
		);
		stage.addEventListener("view", () => this.#drawCoverage());
		this.#shading.addEventListener("change", () => this.#drawCoverage());
	}

	#check() {
		const field = this.#field;
		this.#draw();
		this.options.checks?.check(this.options.task, field.value, {
			verdict: (text, verdict) => {
				if (text !== field.value) return;
				this.#verdict = verdict;
				this.#draw();
			},
			sentences: (sentences) => {
				this.earlier = sentences;
				this.#draw();
			},
			hint: (text, known) => {
				if (text !== field.value) return;
				this.#known = known;
				this.#draw();
			},
		});
	}

	/** The tone and words of the line under the sentence. @param {Verdict | undefined} verdict */
	#adviceFor(verdict) {
		if (this.#refusal) return ["refused", this.#refusal];
		if (verdict?.nearest && !verdict.ok)
			return ["refused", "Too close to an earlier sentence. Say only the part that is new."];
		if (this.#known.length) return ["hinted", `This may add nothing new. Already said: ${this.#known.join("; ")}.`];
		return ["", GUIDANCE];
	}

	#draw() {
		const text = this.#field.value;
		const verdict = text.trim() ? this.#verdict : undefined;
		const [tone, advice] = this.#adviceFor(verdict);
		this.#mirror.replaceChildren(...marked(text || this.#field.placeholder, verdict?.shared ?? []), " ");
		this.#prompt.className = `prompt ${tone}`;
		if (this.#advice.textContent !== advice) this.#advice.textContent = advice;
		set(this.#field, { "aria-invalid": String(tone === "refused") });
		set(this.#meter, { hidden: !verdict?.nearest, value: verdict?.score, max: verdict?.limit });
		const items = this.earlier.toReversed().map((sentence) => {
			const nearest = sentence === verdict?.nearest;
			return html(
				"li",
				{ class: nearest && "nearest", dir: "auto" },
				...marked(sentence, nearest ? verdict.shared_in_nearest : []),
			);
		});
		this.#list.replaceChildren(
			...(items.length ? items : [html("li", { class: "muted" }, "Nothing yet. Yours is the first sentence.")]),
		);
		this.#coverage.hidden = !this.boxes.length;
	}

	#drawCoverage() {
		const { stage } = this;
		const boxes = this.#shading.checked ? this.boxes.flatMap(({ name, box }) => (box ? [{ name, box }] : [])) : [];
		const shade = svg("g", { class: "covered" }, ...boxes.map(({ box }) => svg("rect", frame(stage.toScreen(box)))));
		const marks = boxes.map(() => new Mark());
		const tags = marks.map((mark) => mark.tagBox);
		boxes.forEach(({ name, box }, index) => marks[index].draw(stage, box, name, "loose", tags.slice(0, index)));
		stage.layer.replaceChildren(shade, ...marks.map((mark) => mark.element));
	}

	#submit() {
		if (this.#field.value.trim()) this.options.onSubmit(this.#field.value);
		else this.refuse("Write a sentence first.");
	}

	/** @param {Task["boxes"]} boxes */
	offer(boxes) {
		this.boxes = boxes;
		this.#draw();
	}

	focus() {
		this.#field.focus({ preventScroll: true });
	}

	/** @param {string} message */
	refuse(message) {
		this.#refusal = message;
		this.#check();
	}

	destroy() {
		this.options.checks?.stop();
		this.stage.destroy();
		this.element.remove();
	}
}
