/** What is drawn over the photo: boxes with their names, arrows for relations, and the selected box's handles. */

import { border } from "../graph/draw.js";
import { set, svg } from "../site/dom.js";
import { area, centre, clamp, contains, distance, intersection } from "./boxes.js";
import { colourOf, distinctTitle } from "./sketch.js";

/** @import { Box, GraphObject, Point } from "./types.js" */
/** @import { Stage } from "./stage.js" */
/** @import { State } from "./state.js" */

const TAG_HEIGHT = 20;
const TAG_FONT = "600 13px system-ui, sans-serif";
// With more than this many, only the arrows of what is lit are drawn, or they would hide the photo.
const MOST_ARROWS = 8;
const BENDS = [12, -24, 36, -48, 60, -84];
// With more boxes than this, a zoom or pan moves the drawing as a whole, until it is this many pixels out.
const [MANY_BOXES, MOST_DRIFT] = [30, 120];
const SMALL = 90; // Screen pixels a side.
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = TAG_FONT;

/** @param {Box} box */
export const frame = ([x, y, width, height]) => ({ x, y, width, height });

/** A box and its name. It writes to the page only what has changed, which keeps a hundred of them smooth. */
export class Mark {
	halo = svg("rect", { class: "halo" });
	outline = svg("rect", { class: "outline" });
	plate = svg("rect", { height: TAG_HEIGHT, rx: 4 });
	text = svg("text", { x: 6, y: 14.5 });
	tag = svg("g", { class: "tag" }, this.plate, this.text);
	element = svg("g", {}, this.halo, this.outline, this.tag);
	/** @type {Box} Where the name is on the screen. */
	tagBox = [0, 0, 0, TAG_HEIGHT];
	#drawn = "";

	/** @param {Stage} stage @param {Box} box @param {string} name @param {string} style @param {Box[]} [others] Names to avoid. */
	draw(stage, box, name, style, others = []) {
		const place = stage.toScreen(box);
		if (this.text.textContent !== name) {
			this.text.textContent = name;
			this.tagBox[2] = name ? ruler.measureText(name).width + 12 : 0;
			set(this.plate, { width: this.tagBox[2] });
		}
		// The name stays in sight for as long as its box does.
		this.tagBox[0] = clamp(place[0] - 1, 0, stage.width - this.tagBox[2]);
		this.tagBox[1] = Math.max(place[1] - TAG_HEIGHT, 0);
		if (others.some((other) => intersection(other, this.tagBox))) this.tagBox[1] += TAG_HEIGHT;
		if (!intersection(place, [0, 0, stage.width, stage.height])) this.tagBox[1] = -2 * MOST_DRIFT;
		if (this.#drawn === (this.#drawn = `${place} ${this.tagBox} ${style}`)) return;
		const classes = `mark ${style}`;
		if (this.element.getAttribute("class") !== classes) set(this.element, { class: classes });
		set(this.halo, frame(place));
		set(this.outline, frame(place));
		set(this.tag, { transform: `translate(${this.tagBox[0]} ${this.tagBox[1]})` });
	}
}

/** @param {Box} box */
const isSmall = (box) => area(box) < SMALL * SMALL;

/** @param {Box} from @param {Box} to @param {string} words @param {boolean} lit @param {Box[]} taken Gains its label. */
function arrow(from, to, words, lit, taken) {
	const [a, b] = [centre(from), centre(to)];
	// A shirt's middle is close to its wearer's, so the arrow would be too short to read.
	if (distance(a, b) < 60) a.y = Math.max(from[1] + 8, b.y - 80);
	const [length, width] = [distance(a, b) || 1, 7 * words.length + 8];
	const places = BENDS.map((aside) => {
		const x = (a.x + b.x) / 2 + ((a.y - b.y) / length) * aside;
		const y = (a.y + b.y) / 2 + ((b.x - a.x) / length) * aside;
		return /** @type {Box} */ ([x - width / 2, y - TAG_HEIGHT / 2, width, TAG_HEIGHT]);
	});
	const avoided = [...taken, ...[from, to].filter(isSmall)];
	const place = places.find((box) => !avoided.some((other) => intersection(box, other))) ?? places[0];
	taken.push(place);
	const label = centre(place);
	/** An arrow stops short of a small object, which it would hide. @param {Box} box @param {Point} inside */
	const tip = (box, inside) => (isSmall(box) ? border({ ...frame(box), ...centre(box) }, label) : inside);
	const [start, end] = [tip(from, a), tip(to, b)];
	const via = { x: 2 * label.x - (start.x + end.x) / 2, y: 2 * label.y - (start.y + end.y) / 2 };
	const angle = Math.atan2(end.y - via.y, end.x - via.x);
	/** @param {number} turn */
	const barb = (turn) => `${end.x - 10 * Math.cos(angle + turn)} ${end.y - 10 * Math.sin(angle + turn)}`;
	const d = `M${start.x} ${start.y}Q${via.x} ${via.y} ${end.x} ${end.y}M${barb(0.45)}L${end.x} ${end.y}L${barb(-0.45)}`;
	const parts = [svg("path", { class: "halo", d }), svg("path", { d }), svg("text", label, words)];
	return svg("g", { class: lit ? "arrow lit" : "arrow" }, ...parts);
}

/** @param {Box} box */
function handles([x, y, width, height]) {
	const steps = Math.min(width, height) < 40 ? [0, 1] : [0, 0.5, 1];
	const spots = steps
		.flatMap((across) => steps.map((down) => [across, down]))
		.filter((spot) => String(spot) !== "0.5,0.5");
	return spots.map(([across, down]) =>
		svg("rect", { class: "handle", ...frame([x + across * width - 4, y + down * height - 4, 8, 8]) }),
	);
}

export class Overlay {
	/** @type {Map<number, Mark>} */
	marks = new Map();
	/** @type {{id: number | undefined, box: Box} | undefined} The box being dragged. A new object's has no id. */
	dragged;
	/** @type {GraphObject | undefined} The earlier box that a click would reuse. */
	reusing;
	#earlier = svg("path", { class: "earlier" });
	#boxes = svg("g");
	#arrows = svg("g");
	#tags = svg("g");
	#handles = svg("g");
	#loose = new Mark();
	#view = { x: 0, y: 0, scale: 1 }; // The stage's, at the last drawing.
	#redraw = 0;
	#guides = svg("path", { class: "guides" });

	/** @param {Stage} stage @param {State} state @param {boolean} readOnly */
	constructor(stage, state, readOnly) {
		this.stage = stage;
		this.state = state;
		this.readOnly = readOnly;
		stage.layer.append(this.#guides, this.#earlier, this.#boxes, this.#arrows, this.#tags, this.#handles);
	}

	/** The object whose name is at a point of the screen. @param {Point} point */
	taggedAt(point) {
		const hits = [...this.marks].filter(([, mark]) => contains(mark.tagBox, point)).map(([id]) => id);
		return hits.find((id) => id === this.state.selected) ?? hits.at(-1);
	}

	/** Lines across the photo, to line a corner up with an object's edges. @param {Point} [point] */
	guide(point) {
		const { width, height } = this.stage;
		set(this.#guides, { d: point && `M0 ${point.y}H${width}M${point.x} 0V${height}` });
	}

	/** Keep up with the photo as it moves. */
	follow() {
		const { stage } = this;
		const scale = stage.scale / this.#view.scale;
		const [x, y] = [stage.x - scale * this.#view.x, stage.y - scale * this.#view.y];
		const drift = Math.hypot(x, y) + Math.abs(scale - 1) * stage.width;
		if (this.marks.size <= MANY_BOXES || drift > MOST_DRIFT) return this.draw();
		stage.layer.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
		clearTimeout(this.#redraw);
		this.#redraw = setTimeout(() => this.draw(), 150);
	}

	draw() {
		const { stage, state, dragged } = this;
		this.#view = { x: stage.x, y: stage.y, scale: stage.scale };
		stage.layer.style.transform = "";
		const { lit } = state;
		/** @type {Map<number, Box>} */
		const boxes = new Map();
		/** @type {Box[]} */
		const tags = [];
		for (const thing of state.sketch.things) {
			const box = dragged?.id === thing.id ? dragged.box : thing.box;
			if (!box) continue;
			boxes.set(thing.id, box);
			const name = distinctTitle(thing, state.sketch.things) + (thing.offered ? "?" : "");
			const style = `${thing.offered ? "offered" : ""} ${lit.includes(thing.id) ? "lit" : ""}`;
			const mark = this.#markOf(thing.id);
			mark.draw(stage, box, name, style, tags);
			tags.push(mark.tagBox);
		}
		for (const [id, mark] of this.marks) {
			if (boxes.has(id)) continue;
			mark.element.remove();
			mark.tag.remove();
			this.marks.delete(id);
		}
		const outlines = state.reusable.flatMap(({ box }) => (box ? [stage.toScreen(box)] : []));
		set(this.#earlier, {
			d: outlines.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join(""),
		});
		this.#drawArrows(boxes, lit, tags);
		const selected =
			state.selected === undefined || state.picking || this.readOnly ? undefined : boxes.get(state.selected);
		this.#handles.replaceChildren(...(selected ? handles(stage.toScreen(selected)) : []), ...this.#drawLoose());
	}

	/** @param {number} id */
	#markOf(id) {
		let mark = this.marks.get(id);
		if (!mark) {
			this.marks.set(id, (mark = new Mark()));
			for (const part of [mark.element, mark.tag]) part.style.setProperty("--colour", colourOf(id));
			this.#boxes.append(mark.element);
			this.#tags.append(mark.tag); // Above every box and arrow.
		}
		return mark;
	}

	/** A box that belongs to no object yet. */
	#drawLoose() {
		const { dragged, reusing } = this;
		const box = dragged ? dragged.id === undefined && dragged.box : this.state.waiting && reusing?.box;
		if (!box) return [];
		this.#loose.draw(this.stage, box, dragged ? "" : `Click to reuse “${reusing?.name}”`, "loose");
		return [this.#loose.element];
	}

	/** @param {Map<number, Box>} boxes @param {(number | undefined)[]} lit @param {Box[]} taken */
	#drawArrows(boxes, [focus], taken) {
		const { links } = this.state.sketch;
		const shown = links.filter(
			(link) => links.length <= MOST_ARROWS || [link.id, link.subject, link.object].includes(focus ?? -1),
		);
		const arrows = shown.flatMap(({ id, subject, predicate, object }) => {
			const [from, to] = [boxes.get(subject), boxes.get(object)];
			if (!from || !to || subject === object) return [];
			return [arrow(this.stage.toScreen(from), this.stage.toScreen(to), predicate, id === focus, taken)];
		});
		this.#arrows.replaceChildren(...arrows);
	}
}
