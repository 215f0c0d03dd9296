/** Boxing a plural one member at a time. A thing called "the rest" stands for those still to be boxed. */

import { area, centre, distance, intersection } from "./boxes.js";
import { addLink, addThing, remove } from "./sketch.js";

/** @import { Sketch, Thing } from "./types.js" */

/** @param {Thing | undefined} thing */
export const isRest = (thing) => Boolean(thing?.each) && thing?.family !== undefined;

/**
 * Make a boxed plural one of its members.
 * @param {Sketch} sketch @param {Thing} thing @param {Map<string, string>} singulars
 */
export function takeMember(sketch, thing, singulars) {
	const { name, attributes, span, count, candidates, family = thing.id } = thing;
	const singular = name.replace(/\S+$/, (word) => singulars.get(word) ?? word);
	Object.assign(thing, { name: singular, count: 1, each: false, family });
	const rest = addThing(sketch, { name, attributes, span, candidates, family, count: count && count - 1, each: true });
	sketch.things.splice(sketch.things.indexOf(thing) + 1, 0, ...sketch.things.splice(-1));
	for (const link of [...sketch.links]) {
		const [from, to] = [link.subject === thing.id, link.object === thing.id];
		if (from) addLink(sketch, { ...link, subject: rest.id });
		if (to) addLink(sketch, { ...link, object: rest.id });
		// "Cats staring at each other" is a link from the plural to itself, which no one cat keeps.
		if (from && to) link.subject = link.object = rest.id;
	}
	// With "three boys wearing caps", each cap belongs to the boy that it is on.
	for (const { partner, predicate, own } of tiesOf(sketch, thing)) {
		if (!partner.box || partner.family === undefined || partner.family === family) continue;
		const rivals = tiesOf(sketch, thing).filter(
			(tie) => tie.partner.box && tie.partner.family === partner.family && tie.predicate === predicate && tie.own === own,
		);
		rivals.sort((a, b) => byCloseness(thing, a.partner, b.partner));
		for (const { link } of rivals.slice(1)) remove(sketch, link.id);
	}
	if (count === 1) closeFamily(sketch, rest);
}

/**
 * There are no more members. A partner that none of them kept goes to the closest.
 * @param {Sketch} sketch @param {Thing} rest
 */
export function closeFamily(sketch, rest) {
	const members = sketch.things.filter((thing) => thing !== rest && thing.family === rest.family);
	const kept = members.flatMap((member) => tiesOf(sketch, member));
	for (const { link, partner, predicate, own } of tiesOf(sketch, rest)) {
		const isKept = kept.some((tie) => tie.partner === partner && tie.predicate === predicate && tie.own === own);
		if (isKept || partner.family === undefined || partner.family === rest.family) continue;
		link[own] = members.toSorted((a, b) => byCloseness(partner, a, b))[0]?.id ?? rest.id;
	}
	remove(sketch, rest.id);
}

/** A thing's links, each with its own end of it and the thing at the other. @param {Sketch} sketch @param {Thing} thing */
function tiesOf({ things, links }, { id }) {
	return links.flatMap((link) => {
		/** @type {"subject" | "object"} */
		const own = link.subject === id ? "subject" : "object";
		const partner = link[own] === id && things.find((other) => other.id === link.subject + link.object - id);
		return partner ? [{ link, partner, predicate: link.predicate, own }] : [];
	});
}

/** Orders two things by how much they overlap a third, then by distance. @param {Thing[]} things */
function byCloseness(...things) {
	const [box, a, b] = things.map((thing) => thing.box);
	if (!box || !a || !b) return 0;
	const [coversA, coversB] = [a, b].map((other) => intersection(box, other) / Math.min(area(box), area(other)));
	return coversB - coversA || distance(centre(box), centre(a)) - distance(centre(box), centre(b));
}
