/** The graph as short phrases that can be edited in place, and as a picture. */

import { drawGraph } from "../graph/draw.js";
import { html, set } from "../site/dom.js";
import { iconButton, keyButton } from "./buttons.js";
import { isRest } from "./plurals.js";
import { colourOf, distinctTitle, graphOf, needsBox, titleOf } from "./sketch.js";

/** @import { Link, Row, Thing } from "./types.js" */
/** @import { State } from "./state.js" */

const MAX_LABEL = 100;
// A picture of more objects than this is too tangled to read.
const MOST_NODES = 30;

export class Panel {
	/** @type {Map<number, Row>} */
	#rows = new Map();
	#things = html("ul", { class: "plain" });
	#links = html("ul", { class: "plain" });
	#noThings = html("p", { class: "muted small" }, "None yet. Pick a word in the sentence.");
	#noLinks = html("p", { class: "muted small" }, "None yet. Select an object, then Link.");
	#picture = html("div");
	#figure = html("section", {}, html("h2", {}, "Graph"), this.#picture);
	#pictured = "";
	/** @type {ReturnType<typeof drawGraph> | undefined} */
	#drawing;
	/** @type {number | undefined} */
	#scrolledTo;

	/** @param {State} state @param {boolean} readOnly */
	constructor(state, readOnly) {
		this.state = state;
		const add = keyButton("Add an object", "O", () => state.addUnnamed(), "small quiet");
		if (readOnly) this.#noThings.textContent = this.#noLinks.textContent = "None.";
		const lists = html(
			"fieldset",
			{ disabled: readOnly, "aria-label": "Objects and relations" },
			html("section", {}, html("header", {}, html("h2", {}, "Objects"), add), this.#things, this.#noThings),
			html("section", {}, html("header", {}, html("h2", {}, "Relations")), this.#links, this.#noLinks),
		);
		this.element = html("div", { class: "panel", tabindex: readOnly && 0 }, lists, this.#figure);
	}

	/** @param {number | undefined} id @param {string} [field] By default, the name or the predicate. */
	focusLabel(id, field) {
		const input = this.#rows.get(id ?? -1)?.element.querySelector(field ? `input.${field}` : "input");
		if (!(input instanceof HTMLInputElement)) return;
		input.focus();
		if (!field) input.select();
	}

	draw() {
		const { things } = this.state.sketch;
		// These wait for members that may never be boxed.
		const rests = things.filter(isRest).map(({ id }) => id);
		const links = this.state.sketch.links.filter((link) => !rests.includes(link.subject) && !rests.includes(link.object));
		for (const [id, row] of this.#rows) {
			if (things.some((thing) => thing.id === id) || links.some((link) => link.id === id)) continue;
			row.element.remove();
			this.#rows.delete(id);
		}
		this.#drawList(this.#things, things, (id) => this.#thingRow(id));
		this.#drawList(this.#links, links, (id) => this.#linkRow(id));
		set(this.#noThings, { hidden: things.length > 0 });
		set(this.#noLinks, { hidden: links.length > 0 });
		this.#drawPicture(things.filter((thing) => !isRest(thing)), links);
		const moved = this.#scrolledTo !== (this.#scrolledTo = this.state.selected);
		// On a phone the panel has no scroll bar of its own, and the photo must stay put.
		if (moved && this.element.scrollHeight > this.element.clientHeight) {
			this.#rows.get(this.state.selected ?? -1)?.element.scrollIntoView({ block: "nearest" });
		}
	}

	/**
	 * Rows are kept from one drawing to the next, and so is the focus.
	 * @param {HTMLElement} list @param {{id: number}[]} items @param {(id: number) => Row} make
	 */
	#drawList(list, items, make) {
		const { lit, selected } = this.state;
		items.forEach(({ id }, index) => {
			const row = this.#rows.get(id) ?? make(id);
			this.#rows.set(id, row);
			if (list.children[index] !== row.element) list.insertBefore(row.element, list.children[index]);
			row.element.classList.toggle("selected", id === selected);
			row.element.classList.toggle("lit", id === lit[0]);
			row.draw();
		});
	}

	/** @param {number} id @param {string} style @param {(Node | string)[]} children */
	#row(id, style, ...children) {
		const element = html("li", { class: style }, ...children);
		// Not on entering: a new task's row may appear under a mouse that is at rest.
		element.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.state.hover(id));
		element.addEventListener("pointerleave", () => this.state.hover(undefined));
		return element;
	}

	/** @param {number} id @param {"name" | "attributes" | "predicate"} field @param {string} placeholder */
	#field(id, field, placeholder) {
		const maxlength = field === "attributes" ? null : MAX_LABEL;
		const input = html("input", {
			class: field,
			placeholder,
			maxlength,
			list: `labels-${field}`,
			autocomplete: "off",
			autocapitalize: "off",
		});
		input.addEventListener("input", () => this.state.amend(id, { [field]: input.value }, `${field} ${id}`));
		input.addEventListener("focus", () => this.state.picking || this.state.select(id));
		return input;
	}

	/** @param {number} id @returns {Row} */
	#thingRow(id) {
		const { state } = this;
		const swatch = keyButton("", "", () => state.pick(id), "swatch");
		const [name, attributes] = [this.#field(id, "name", "name"), this.#field(id, "attributes", "add attributes")];
		const remove = iconButton("remove", "", () => state.remove(id));
		const tools = html("div", { class: "tools" });
		const element = this.#row(id, "thing", swatch, name, attributes, remove, tools);
		element.style.setProperty("--colour", colourOf(id));
		element.addEventListener("mousedown", (event) => {
			if (!state.picking || event.target === swatch) return;
			event.preventDefault();
			state.pick(id);
		});
		let drawn = "";
		let toolsDrawn = "";
		const draw = () => {
			const thing = /** @type {Thing} */ (state.thing(id));
			const [title, number] = [titleOf(thing), state.sketch.things.indexOf(thing) + 1];
			const status = thing.absent ? "not in the picture" : needsBox(thing) ? "needs a box" : "boxed";
			if (drawn !== (drawn = JSON.stringify([thing.name, thing.attributes, number, status]))) {
				set(element, { "data-status": status });
				set(swatch, { "aria-label": `${number}: ${title}, ${status}` }).textContent = String(number);
				set(name, { "aria-label": `Name of object ${number}` }).value = thing.name;
				set(attributes, { "aria-label": `Attributes of ${title}` }).value = thing.attributes;
				set(remove, { "aria-label": `Delete ${title}`, title: "Delete" });
			}
			if (toolsDrawn === (toolsDrawn = state.selected === id ? `${thing.count} ${status}` : "")) return;
			tools.replaceChildren(...(toolsDrawn ? this.#tools(id, thing) : []));
		};
		return { element, draw };
	}

	/** @param {number} id @param {Thing} thing */
	#tools(id, thing) {
		const { state } = this;
		const counts = [...new Set([1, null, 2, 3, 4, 5, 6, 7, 8, 9, 10, thing.count])];
		const options = counts.map((count) =>
			html("option", { value: count ?? "", selected: count === thing.count }, `×${count ?? " several"}`),
		);
		const count = html("select", { "aria-label": "How many", title: "How many" }, ...options);
		count.addEventListener("change", () => {
			state.amend(id, { count: Number(count.value) || null });
			this.#rows.get(id)?.element.querySelector("select")?.focus();
		});
		const link = keyButton("Link", "R", () => state.startLink());
		const redraw = keyButton(thing.absent ? "Draw" : "Redraw", "D", () => state.redraw());
		return needsBox(thing) ? [link, count] : [link, redraw, count];
	}

	/** @param {number} id @returns {Row} */
	#linkRow(id) {
		const { state } = this;
		const link = () => /** @type {Link} */ (state.link(id));
		const ends = /** @type {const} */ (["subject", "object"]);
		const chips = ends.map((end) => keyButton("", "", () => state.startPicking({ link: id, end }), "end"));
		const predicate = this.#field(id, "predicate", "how?");
		const reverse = iconButton("reverse", "", () => state.reverse(link()));
		const remove = iconButton("remove", "", () => state.remove(id));
		let drawn = "";
		const draw = () => {
			const things = ends.map((end) => /** @type {Thing} */ (state.thing(link()[end])));
			const titles = things.map((thing) => distinctTitle(thing, state.sketch.things));
			const phrase = titles.join(` ${link().predicate} `);
			if (drawn === (drawn = `${phrase} ${things[0].id} ${things[1].id}`)) return;
			things.forEach((thing, index) => {
				set(chips[index], { title: "Pick another object" }).textContent = titles[index];
				chips[index].style.setProperty("--colour", colourOf(thing.id));
			});
			set(predicate, { "aria-label": `Relation from ${titles.join(" to ")}` }).value = link().predicate;
			set(reverse, { "aria-label": `Reverse ${phrase}`, title: "Reverse" });
			set(remove, { "aria-label": `Delete ${phrase}`, title: "Delete" });
		};
		const words = html("div", { class: "phrase" }, chips[0], predicate, chips[1]);
		return { element: this.#row(id, "link", words, reverse, remove), draw };
	}

	/** @param {Thing[]} things @param {Link[]} links */
	#drawPicture(things, links) {
		const { state } = this;
		this.#figure.hidden = !things.length || things.length > MOST_NODES;
		if (this.#figure.hidden) return;
		const graph = graphOf({ things, links });
		const parts = { object: things, relation: links };
		const content = JSON.stringify([
			things.map(({ id, name, attributes, count }) => [id, name, attributes, count]),
			links,
		]);
		if (this.#pictured !== (this.#pictured = content)) {
			this.#drawing = drawGraph(this.#picture, graph, {
				colourOf: (index) => things[index].id,
				onHover: (part) => state.hover(part ? parts[part.kind][part.index].id : undefined),
			});
		}
		const kind = state.link(state.lit[0]) ? "relation" : "object";
		const index = parts[kind].findIndex(({ id }) => id === state.lit[0]);
		this.#drawing?.highlight(index < 0 ? null : { kind, index });
	}
}
