/** A graph being edited. It is plain data, so that it can be saved, restored and undone as it is. */

/** @import { Graph, Relation, Sketch, Thing } from "./types.js" */

/** @param {Graph | null} graph @param {boolean} offered Whether its boxes are proposals. @returns {Sketch} */
export function sketchOf(graph, offered) {
	const { objects = [], relations = [] } = graph ?? {};
	const things = objects.map(({ name, attributes = [], count = 1, box, absent, key, span, candidates }, id) => {
		const labels = { name, attributes: attributes.join(", "), count };
		return { id, ...labels, box, offered: offered && Boolean(box), absent, key, span, candidates };
	});
	const links = relations.map(({ subject, predicate, object }, index) => {
		return { id: things.length + index, subject, predicate, object };
	});
	return { things, links, nextId: things.length + links.length };
}

/** @param {Thing} thing */
export const attributesOf = (thing) =>
	thing.attributes
		.split(",")
		.map((label) => label.trim())
		.filter(Boolean);

/** @param {Omit<Sketch, "nextId">} sketch @returns {Graph} */
export function graphOf({ things, links }) {
	const places = new Map(things.map((thing, index) => [thing.id, index]));
	return {
		objects: things.map((thing) => {
			const { name, count, box, absent, key, span } = thing;
			return { name: name.trim(), attributes: attributesOf(thing), count, box, absent, key, span };
		}),
		relations: links.map(({ subject, predicate, object }) => {
			return { subject: places.get(subject) ?? -1, predicate: predicate.trim(), object: places.get(object) ?? -1 };
		}),
	};
}

/** @param {Thing} thing */
export const needsBox = (thing) => !thing.absent && (!thing.box || Boolean(thing.offered));

/** @param {Thing} thing */
export const titleOf = (thing) => thing.name.trim() || "unnamed";

/** The title, with the object's number if another has the same. @param {Thing} thing @param {Thing[]} things */
export function distinctTitle(thing, things) {
	const shared = things.some((other) => other !== thing && other.name === thing.name);
	return shared ? `${titleOf(thing)} ${things.indexOf(thing) + 1}` : titleOf(thing);
}

/** @param {number} id */
export const colourOf = (id) => `var(--object-${id % 10})`;

/** @param {Sketch} sketch @param {Partial<Thing>} fields */
export function addThing(sketch, fields) {
	/** @type {Thing} */
	const thing = { name: "", attributes: "", count: 1, ...fields, id: sketch.nextId++ };
	sketch.things.push(thing);
	return thing;
}

/** @param {Sketch} sketch @param {Relation} relation */
export function addLink(sketch, relation) {
	const link = { ...relation, id: sketch.nextId++ };
	sketch.links.push(link);
	return link;
}

/** Remove a link, or a thing with its links. @param {Sketch} sketch @param {number} id */
export function remove(sketch, id) {
	sketch.things = sketch.things.filter((thing) => thing.id !== id);
	sketch.links = sketch.links.filter((link) => ![link.id, link.subject, link.object].includes(id));
}

/**
 * The first reason why a sketch whose boxes are all settled can't be sent, and what is at fault.
 * @param {Sketch} sketch
 * @returns {{message: string, id?: number} | undefined}
 */
export function faultOf({ things, links }) {
	if (!things.length) return { message: "The graph is empty. Pick a word in the sentence, then draw its box." };
	const unnamed = things.find((thing) => !thing.name.trim());
	if (unnamed) return { message: "This box has no name. Name it or delete it.", id: unnamed.id };
	const blank = links.find((link) => !link.predicate.trim());
	if (blank) return { message: "This relation has no words. Fill it in or delete it.", id: blank.id };
	const single = new Set(things.filter((thing) => thing.count === 1).map((thing) => thing.id));
	const loop = links.find((link) => link.subject === link.object && single.has(link.subject));
	if (loop) return { message: "This relation links an object to itself.", id: loop.id };
	if (things.some((thing) => thing.box)) return undefined;
	return { message: "No object has a box. If nothing in the sentence is in the picture, report the sentence." };
}
