/** Everything that a worker can do to a sketch, and its history. Nothing here touches the page. */

import { closeFamily, isRest, takeMember } from "./plurals.js";
import { addLink, addThing, faultOf, needsBox, remove } from "./sketch.js";

/** @import { GraphObject, Link, Moment, Offer, Picking, Sketch, Span, Thing } from "./types.js" */

const UNDO_STEPS = 200;
const UNBOXED = { box: undefined, key: undefined, offered: false, absent: false };

/** Fires "edit" when the sketch changes, "show" when anything does, and "ask" when a label should be typed. */
export class State extends EventTarget {
	/** @type {number | undefined} The id of a thing or a link. */
	selected;
	/** @type {number | undefined} */
	hovered;
	/** @type {Picking | undefined} What the next object picked is for. */
	picking;
	problem = "";
	/** @type {Moment[]} */
	past = [];
	/** @type {Moment[]} */
	future = [];
	/** Edits in a row that give the same name, such as the keys of one word, are undone together. */
	#run = "";

	/**
	 * @param {Sketch} sketch @param {GraphObject[]} earlier The boxes of the image's other sentences.
	 * @param {Record<string, string>} singulars
	 */
	constructor(sketch, earlier, singulars) {
		super();
		this.singulars = new Map(Object.entries(singulars));
		this.sketch = sketch;
		this.earlier = earlier;
		this.selected = sketch.things.find(needsBox)?.id;
	}

	/** @param {number | undefined} id */
	thing(id) {
		return this.sketch.things.find((thing) => thing.id === id);
	}

	/** @param {number | undefined} id */
	link(id) {
		return this.sketch.links.find((link) => link.id === id);
	}

	get current() {
		return this.thing(this.selected);
	}

	/** The object that a new box would go to. */
	get waiting() {
		const { current } = this;
		return current && needsBox(current) ? current : undefined;
	}

	/** The earlier boxes that can be reused now. */
	get reusable() {
		const used = new Set(this.sketch.things.filter((thing) => !thing.offered).map((thing) => thing.key));
		return this.waiting && !this.picking ? this.earlier.filter(({ key }) => !key || !used.has(key)) : [];
	}

	/** The ids to light up: what is hovered or selected, and for a link its two ends. */
	get lit() {
		const id = this.hovered ?? this.selected;
		const link = this.link(id);
		return link ? [link.id, link.subject, link.object] : [id];
	}

	/** What Enter does now. */
	get step() {
		const unsettled = this.sketch.things.filter(needsBox);
		const { waiting } = this;
		if (!unsettled.length) return "submit";
		if (unsettled.every((thing) => thing.offered)) return "accept all";
		if (waiting?.offered) return "accept";
		return isRest(waiting) ? "no more" : "draw";
	}

	show() {
		this.dispatchEvent(new Event("show"));
	}

	/** @param {number | undefined} id */
	#ask(id) {
		this.dispatchEvent(new CustomEvent("ask", { detail: id }));
	}

	/** @param {() => void} change @param {string} [run] */
	#edit(change, run = "") {
		if (!run || run !== this.#run) {
			this.past = [
				...this.past.slice(1 - UNDO_STEPS),
				{ sketch: structuredClone(this.sketch), selected: this.selected },
			];
		}
		this.future = [];
		change();
		this.#edited(run);
	}

	/** @param {string} run */
	#edited(run) {
		this.#run = run;
		this.problem = "";
		this.picking = this.hovered = undefined;
		this.show();
		this.dispatchEvent(new Event("edit"));
	}

	/** @param {Moment[]} from @param {Moment[]} to */
	#travel(from, to) {
		const moment = from.pop();
		if (!moment) return;
		to.push({ sketch: this.sketch, selected: this.selected });
		Object.assign(this, moment);
		this.#edited("");
	}

	undo() {
		this.#travel(this.past, this.future);
	}

	redo() {
		this.#travel(this.future, this.past);
	}

	/** @param {number | undefined} id */
	select(id) {
		if (id !== this.selected) this.problem = this.#run = "";
		this.selected = id;
		this.picking = undefined;
		this.show();
	}

	/** @param {number | undefined} id */
	hover(id) {
		if (id === this.hovered) return;
		this.hovered = id;
		this.show();
	}

	/** @param {number} by */
	selectNeighbour(by) {
		const { things } = this.sketch;
		const index = things.findIndex((thing) => thing.id === this.selected);
		this.select(things.at(index < 0 ? Math.min(by, 0) : (index + by) % things.length)?.id);
	}

	/** Select the next object that needs a box, if there is one. */
	#advance() {
		const { things } = this.sketch;
		const start = things.findIndex((thing) => thing.id === this.selected) + 1;
		this.selected = [...things.slice(start), ...things].find(needsBox)?.id ?? this.selected;
	}

	/** An object was picked, by its box, words, row or number. @param {number} id */
	pick(id) {
		const { picking } = this;
		if (!picking) return this.select(id);
		if ("link" in picking) return this.amend(picking.link, { [picking.end]: id });
		if (id === picking.subject && this.thing(id)?.count === 1) return;
		this.#edit(() => {
			this.selected = addLink(this.sketch, { subject: picking.subject, predicate: "", object: id }).id;
		});
		this.#ask(this.selected);
	}

	/** @param {Picking} picking */
	startPicking(picking) {
		this.selected = "link" in picking ? picking.link : picking.subject;
		this.picking = picking;
		this.show();
	}

	/** @param {number} id @param {Partial<Thing> | Partial<Link>} fields @param {string} [run] */
	amend(id, fields, run) {
		this.#edit(() => Object.assign(this.thing(id) ?? this.link(id) ?? {}, fields), run);
	}

	/**
	 * Make an object of these words, or give them to the box that has no name.
	 * @param {string} name @param {Span} span
	 */
	nameFromWords(name, span) {
		const { current } = this;
		if (current && !current.name) return this.amend(current.id, { name, span });
		this.#edit(() => (this.selected = addThing(this.sketch, { name, span }).id));
	}

	addUnnamed() {
		this.#edit(() => (this.selected = addThing(this.sketch, {}).id));
		this.#ask(this.selected);
	}

	/** @param {Thing} thing @param {Offer} offer @param {boolean} offered */
	#give(thing, { box, key }, offered) {
		for (const other of this.sketch.things) {
			if (key && other.key === key) Object.assign(other, UNBOXED);
		}
		Object.assign(thing, { box, key, offered, absent: false });
		if (thing.each && !offered) takeMember(this.sketch, thing, this.singulars);
	}

	/** Give a box to the object that is waiting for one, or to a new object. @param {Offer} offer */
	place(offer) {
		this.#edit(() => {
			const thing = this.waiting ?? addThing(this.sketch, {});
			this.selected = thing.id;
			this.#give(thing, offer, false);
			if (thing.name) this.#advance();
		});
		if (this.current?.box && !this.current.name) this.#ask(this.selected);
	}

	/** The same, with a box that the worker has yet to accept. @param {Offer} offer */
	propose(offer) {
		this.#edit(() => {
			const thing = this.current && (this.waiting || offer.key) ? this.current : addThing(this.sketch, {});
			this.selected = thing.id;
			this.#give(thing, offer, true);
		});
	}

	/** Propose the selected object's next box: earlier ones of its name, the detector's, then other earlier ones. */
	cycle() {
		const thing = this.current;
		if (!thing) return;
		const used = new Set(this.sketch.things.filter((other) => other !== thing && !other.offered).map(({ key }) => key));
		const free = this.earlier.filter(({ key }) => !key || !used.has(key));
		const detected = (thing.candidates ?? []).map((box) => ({ box, key: undefined }));
		const alike = free.filter(({ name }) => name === thing.name);
		const offers = [...alike, ...detected, ...free.filter((offer) => !alike.includes(offer))];
		const shown = offers.findIndex(({ box }) => String(box) === String(thing.box));
		if (offers.length)
			this.#edit(() => this.#give(thing, offers[(shown + 1) % offers.length], true), `cycle ${thing.id}`);
	}

	toggleAbsent() {
		const thing = this.current;
		if (!thing) return;
		if (isRest(thing)) return this.remove(thing.id);
		this.#edit(() => {
			Object.assign(thing, UNBOXED, { absent: !thing.absent });
			if (thing.absent) this.#advance();
		});
	}

	/** Take away the selected object's box. @param {Partial<Thing>} [fields] */
	redraw(fields) {
		if (this.current) this.amend(this.current.id, { ...UNBOXED, ...fields });
	}

	/** From one object to a group, and between boxing a group whole and boxing each of its members. */
	regroup() {
		const { count, each } = this.current ?? {};
		this.redraw(count === 1 ? { count: null, each: false } : { each: !each });
	}

	startLink() {
		if (this.current) this.startPicking({ subject: this.current.id });
	}

	/** @param {Link} link */
	reverse({ id, subject, object }) {
		this.amend(id, { subject: object, object: subject });
	}

	/** @param {number} id */
	remove(id) {
		this.#edit(() => {
			if (this.selected === id) this.#advance();
			const thing = this.thing(id);
			if (thing && isRest(thing)) closeFamily(this.sketch, thing);
			else remove(this.sketch, id);
			if (!this.current) this.selected = this.sketch.things.find(needsBox)?.id;
		});
	}

	/** @param {string} message @param {number} [id] What is at fault. */
	refuse(message, id = this.selected) {
		this.select(id);
		this.problem = message;
		this.show();
	}

	/** Do what Enter does. True if that is to submit, and nothing stands in the way. */
	proceed() {
		const { step, waiting } = this;
		const unsettled = this.sketch.things.filter(needsBox);
		if (waiting?.offered && (step === "accept" || unsettled.length === 1)) {
			this.place(waiting);
		} else if (step === "accept all") {
			this.#edit(() => unsettled.forEach((thing) => this.#give(thing, thing, false)));
		} else if (waiting && step === "no more") {
			this.remove(waiting.id);
		} else if (step === "draw") {
			const { id, name } = waiting ?? unsettled[0];
			this.refuse(`“${name}” has no box. Draw one, or mark it as not in the picture.`, id);
		} else {
			const fault = faultOf(this.sketch);
			if (!fault) return true;
			this.refuse(fault.message, fault.id);
			this.#ask(fault.id);
		}
		return false;
	}
}
