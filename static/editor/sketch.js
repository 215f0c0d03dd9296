/** A graph being edited. It is plain data, so that it can be saved, restored and undone as it is. */

import { area, centre, distance, intersection } from "./boxes.js";

/** @import { Graph, Link, Relation, Sketch, Thing } from "./types.js" */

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

/** @param {Sketch} sketch @returns {Graph} */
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
 * Make a boxed plural one of its members. The others become a new thing, which is returned.
 * @param {Sketch} sketch @param {Thing} thing
 */
export function takeMember(sketch, thing) {
  const { name, attributes, span, count, candidates } = thing;
  const family = thing.family ?? thing.id;
  Object.assign(thing, { count: 1, each: false, family });
  let rest;
  if (count !== 1) {
    rest = addThing(sketch, { name, attributes, span, candidates, family, count: count && count - 1, each: true });
    sketch.things.splice(sketch.things.indexOf(thing) + 1, 0, ...sketch.things.splice(-1));
    shareLinks(sketch, thing.id, rest.id);
  }
  // "Cats staring at each other" is a link from the plural to itself, which no one cat keeps.
  sketch.links = sketch.links.filter((link) => link.subject !== thing.id || link.object !== thing.id);
  keepNearestPartners(sketch, thing);
  return rest;
}

/** @param {Sketch} sketch @param {number} member @param {number} rest */
function shareLinks(sketch, member, rest) {
  for (const link of [...sketch.links]) {
    if (link.subject === member) addLink(sketch, { ...link, subject: rest });
    if (link.object === member) addLink(sketch, { ...link, object: rest });
    if (link.subject === member && link.object === member) addLink(sketch, { ...link, subject: rest, object: rest });
  }
}

/**
 * With "three boys wearing caps" boxed one by one, each cap belongs to the boy that it is on.
 * @param {Sketch} sketch @param {Thing} member
 */
function keepNearestPartners(sketch, member) {
  /** @type {Map<string, {link: Link, covered: number, apart: number}[]>} */
  const rivals = new Map();
  for (const link of sketch.links.filter(({ subject, object }) => [subject, object].includes(member.id))) {
    const outward = link.subject === member.id;
    const partner = sketch.things.find((thing) => thing.id === (outward ? link.object : link.subject));
    if (!member.box || !partner?.box || partner.family === undefined || partner.family === member.family) continue;
    const covered = intersection(member.box, partner.box) / Math.min(area(member.box), area(partner.box));
    const group = `${partner.family} ${outward} ${link.predicate}`;
    const apart = distance(centre(member.box), centre(partner.box));
    rivals.set(group, [...(rivals.get(group) ?? []), { link, covered, apart }]);
  }
  for (const group of rivals.values()) {
    group.sort((a, b) => b.covered - a.covered || a.apart - b.apart);
    for (const { link } of group.slice(1)) remove(sketch, link.id);
  }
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
