/** Box arithmetic. A box is x, y, width and height. */

/** @import { Box, Point, Size } from "./types.js" */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Box} box */
export const area = (box) => box[2] * box[3];

/** @param {Box} box @returns {Point} */
export const centre = ([x, y, width, height]) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Box} box @param {Point} point @param {number} [margin] */
export function contains([x, y, width, height], point, margin = 0) {
	const across = point.x >= x - margin && point.x <= x + width + margin;
	return across && point.y >= y - margin && point.y <= y + height + margin;
}

/** @param {Box} a @param {Box} b */
export function intersection(a, b) {
	const width = Math.min(a[0] + a[2], b[0] + b[2]) - Math.max(a[0], b[0]);
	const height = Math.min(a[1] + a[3], b[1] + b[3]) - Math.max(a[1], b[1]);
	return Math.max(width, 0) * Math.max(height, 0);
}

/** @param {Box} a @param {Box} b */
export const iou = (a, b) => intersection(a, b) / (area(a) + area(b) - intersection(a, b));

/**
 * The box between two corners, in whole pixels, inside the image and at least one pixel each way.
 * @param {Point} a @param {Point} b @param {Size} image
 * @returns {Box}
 */
export function between(a, b, image) {
	const left = clamp(Math.round(Math.min(a.x, b.x)), 0, image.width - 1);
	const top = clamp(Math.round(Math.min(a.y, b.y)), 0, image.height - 1);
	const right = clamp(Math.round(Math.max(a.x, b.x)), left + 1, image.width);
	const bottom = clamp(Math.round(Math.max(a.y, b.y)), top + 1, image.height);
	return [left, top, right - left, bottom - top];
}

/** @param {Box} box @param {Point} step @param {Size} image @returns {Box} */
export function moved([x, y, width, height], step, image) {
	const left = clamp(Math.round(x + step.x), 0, image.width - width);
	return [left, clamp(Math.round(y + step.y), 0, image.height - height), width, height];
}

/**
 * Move some edges, named by compass points ("nw"), and leave the others where they are.
 * @param {Box} box @param {string} edges @param {Point} step @param {Size} image
 */
export function resized([x, y, width, height], edges, step, image) {
	/** @param {string} edge @param {number} by */
	const shift = (edge, by) => (edges.includes(edge) ? by : 0);
	const first = { x: x + shift("w", step.x), y: y + shift("n", step.y) };
	return between(first, { x: x + width + shift("e", step.x), y: y + height + shift("s", step.y) }, image);
}

/**
 * The edges of a box that a point is within reach of.
 * @param {Box} box @param {Point} point @param {number} reach
 */
export function edgesAt(box, point, reach) {
	if (!contains(box, point, reach)) return "";
	const [x, y, width, height] = box;
	/** @param {number} at @param {number} length @param {string} names */
	const side = (at, length, names) => {
		const inside = Math.min(reach, length / 3);
		if (at <= inside) return names[0];
		return at >= length - inside ? names[1] : "";
	};
	return side(point.y - y, height, "ns") + side(point.x - x, width, "we");
}

/**
 * Of the things whose box holds a point, the smallest: the shirt, and not the man who wears it.
 * @template {{box?: Box | null}} T
 * @param {T[]} things @param {Point} point @param {number} margin
 * @returns {T | undefined}
 */
export function smallestAt(things, point, margin) {
	const hits = things.flatMap((thing) =>
		thing.box && contains(thing.box, point, margin) ? [{ thing, size: area(thing.box) }] : [],
	);
	return hits.sort((a, b) => a.size - b.size)[0]?.thing;
}
