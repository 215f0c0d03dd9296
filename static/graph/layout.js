// Places a scene graph's objects in rows, so that relations mostly point down the page.

/** @import { Graph, Place } from "./types.js" */

const GAP_X = 28;
const GAP_Y = 64;
const GROUP_GAP = 24;

/**
 * Each connected group of objects as rows of indices.
 * @param {Graph} graph @returns {number[][][]}
 */
function groups(graph) {
	/** @type {[other: number, step: number][][]} */
	const links = graph.objects.map(() => []);
	for (const { subject, object } of graph.relations) {
		links[subject].push([object, 1]);
		links[object].push([subject, -1]);
	}
	/** @type {Map<number, number>} */
	const depth = new Map();
	const found = [];
	for (const start of graph.objects.keys()) {
		if (depth.has(start)) continue;
		depth.set(start, 0);
		const members = [start];
		for (const member of members) {
			for (const [other, step] of links[member]) {
				if (depth.has(other)) continue;
				depth.set(other, (depth.get(member) ?? 0) + step);
				members.push(other);
			}
		}
		const levels = [...new Set(members.map((member) => depth.get(member) ?? 0))].sort((a, b) => a - b);
		found.push(levels.map((level) => members.filter((member) => depth.get(member) === level)));
	}
	return found;
}

/**
 * Split items into lines no wider than `limit`.
 * @template T
 * @param {T[]} items @param {(item: T) => number} widthOf
 * @param {number} limit @returns {{items: T[], width: number}[]}
 */
function wrap(items, widthOf, limit) {
	/** @type {{items: T[], width: number}[]} */
	const lines = [];
	for (const item of items) {
		const line = lines.at(-1);
		if (line && line.width + GAP_X + widthOf(item) <= limit) {
			line.items.push(item);
			line.width += GAP_X + widthOf(item);
		} else {
			lines.push({ items: [item], width: widthOf(item) });
		}
	}
	return lines;
}

/**
 * @param {Graph} graph
 * @param {{width: number, height: number, room: number}[]} sizes `room` is the width kept free for labels.
 * @param {number} limit The widest that the drawing should be.
 * @returns {Place[]}
 */
export function layOut(graph, sizes, limit) {
	const places = sizes.map(({ width, height }) => ({ x: 0, y: 0, width, height }));
	const blocks = groups(graph).map((rows) => {
		const lines = rows.flatMap((row) => wrap(row, (index) => sizes[index].room, limit));
		return { lines, width: Math.max(...lines.map((line) => line.width)) };
	});
	let top = 0;
	for (const shelf of wrap(blocks, (block) => block.width, limit)) {
		let left = -shelf.width / 2;
		let bottom = top;
		for (const block of shelf.items) {
			let y = top;
			for (const line of block.lines) {
				const height = Math.max(...line.items.map((index) => sizes[index].height));
				let x = left + (block.width - line.width) / 2;
				for (const index of line.items) {
					Object.assign(places[index], { x: x + sizes[index].room / 2, y: y + height / 2 });
					x += sizes[index].room + GAP_X;
				}
				bottom = Math.max(bottom, y + height);
				y += height + GAP_Y;
			}
			left += block.width + GAP_X;
		}
		top = bottom + GROUP_GAP;
	}
	return places;
}
