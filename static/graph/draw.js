// Draws a scene graph as SVG. Pages that use it also link graph/graph.css.

import { svg as svgElement } from "../site/dom.js";
import { layOut } from "./layout.js";

/** @import { Graph, GraphObject, Options, Part, Place, Point } from "./types.js" */

const COLOURS = 10;
const LINE = 16;
const LETTER = 7.4; // Estimated, so that a graph can be drawn while it is hidden.
const LONGEST_LABEL = 28;
const MARGIN = 8;

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {Element} parent @param {K} tag @param {Record<string, string | number>} attributes @param {string} [text]
 */
function add(parent, tag, attributes, text = "") {
	return parent.appendChild(svgElement(tag, attributes, text));
}

/** @param {string} label */
const shorten = (label) => (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label);

/** @param {GraphObject} object */
function linesOf({ name, attributes = [], count = 1 }) {
	const number = count === 1 ? "" : ` ×${count ?? "n"}`;
	return [shorten(name) + number, ...attributes.map(shorten)];
}

/**
 * Where the line from a box's centre towards a point leaves the box.
 * @param {Place} box @param {Point} towards @returns {Point}
 */
export function border(box, towards) {
	const [dx, dy] = [towards.x - box.x, towards.y - box.y];
	const scale = 1 / Math.max(Math.abs(dx) / (box.width / 2 + 2), Math.abs(dy) / (box.height / 2 + 2), 1e-6);
	return { x: box.x + dx * scale, y: box.y + dy * scale };
}

/** @param {Place} a @param {Place} b */
const overlaps = (a, b) =>
	Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/**
 * The place for a relation's label that is nearest the middle of its edge and covers nothing.
 * @param {Place} from @param {Place} to @param {number} width @param {Place[]} taken @returns {Place}
 */
function labelPlace(from, to, width, taken) {
	const [start, end] = from === to ? [from, from] : [border(from, to), border(to, from)];
	const length = Math.hypot(end.x - start.x, end.y - start.y);
	const across = length ? { x: (start.y - end.y) / length, y: (end.x - start.x) / length } : { x: 1, y: 0 };
	const tries = [0, 18, -18, 36, -36, 56, -56, 80, -80, 110, -110].flatMap((bend) =>
		[0.5, 0.7, 0.3].map((along) => ({
			x: start.x + (end.x - start.x) * along + across.x * bend,
			y: start.y + (end.y - start.y) * along + across.y * bend,
			width,
			height: LINE + 2,
		})),
	);
	// A label that only just fits between two boxes would hide the arrow.
	const avoided = [...taken, ...[from, to].map((box) => ({ ...box, width: box.width + 24 }))];
	return tries.find((place) => !avoided.some((other) => overlaps(place, other))) ?? tries[0];
}

/**
 * A curve from one box through its label to another, and its arrowhead.
 * @param {Element} group @param {Place} from @param {Place} label @param {Place} to
 */
function drawArrow(group, from, label, to) {
	const spread = from === to ? 24 : 0;
	const start = border(from, { x: label.x, y: label.y - spread });
	const end = border(to, { x: label.x, y: label.y + spread });
	const bend = { x: 2 * label.x - (start.x + end.x) / 2, y: 2 * label.y - (start.y + end.y) / 2 };
	// A label off the middle of a straight edge must not make the curve double back.
	const aside = (end.x - start.x) * (label.y - start.y) - (end.y - start.y) * (label.x - start.x);
	const via = Math.abs(aside) < 1 ? label : bend;
	add(group, "path", { class: "graph-edge", d: `M${start.x} ${start.y}Q${via.x} ${via.y} ${end.x} ${end.y}` });
	const angle = (Math.atan2(end.y - via.y, end.x - via.x) * 180) / Math.PI;
	const transform = `translate(${end.x} ${end.y}) rotate(${angle})`;
	add(group, "path", { class: "graph-arrow", d: "M0 0L-8 4V-4Z", transform });
}

/**
 * Draw a graph in an <svg>, or in a new one that replaces an element's children.
 * @param {Element} target @param {Graph} graph @param {Options} [options]
 * @returns {{highlight: (part: Part | null) => void}} Lights a part from outside, as hovering does.
 */
export function drawGraph(target, graph, { onHover, onSelect, colourOf = (index) => index } = {}) {
	target.replaceChildren();
	const svg = target instanceof SVGSVGElement ? target : add(target, "svg", {});
	svg.classList.add("graph");
	svg.setAttribute("role", "group");
	svg.setAttribute("aria-label", "Scene graph");

	const texts = graph.objects.map(linesOf);
	const labelWidths = graph.relations.map(({ predicate }) => shorten(predicate).length * LETTER + 6);
	const sizes = texts.map((lines) => {
		const width = Math.max(...lines.map((line) => line.length)) * LETTER + 22;
		return { width, height: lines.length * LINE + 14, room: width };
	});
	graph.relations.forEach(({ object }, index) => {
		sizes[object].room = Math.max(sizes[object].room, labelWidths[index]);
	});
	const available = (svg.parentElement?.clientWidth || 640) - 2 * MARGIN;
	const places = layOut(graph, sizes, Math.max(available, 260));
	const taken = [...places];

	/** @type {Record<Part["kind"], SVGElement[]>} */
	const drawn = { object: [], relation: [] };

	/** @param {Part | null} part */
	function highlight(part) {
		const relation = part?.kind === "relation" ? graph.relations[part.index] : undefined;
		const ends = relation ? [drawn.object[relation.subject], drawn.object[relation.object]] : [];
		const lit = part ? [drawn[part.kind][part.index], ...ends] : [];
		for (const group of [...drawn.object, ...drawn.relation]) group.classList.toggle("lit", lit.includes(group));
	}

	/** @param {Part} part @param {string} label */
	function addPart(part, label) {
		const role = onSelect ? "button" : "img";
		const group = add(svg, "g", { class: `graph-${part.kind}`, role, "aria-label": label, "data-index": part.index });
		add(group, "title", {}, label);
		/** @param {Part | null} hovered */
		const hover = (hovered) => () => {
			highlight(hovered);
			onHover?.(hovered);
		};
		for (const name of ["pointerenter", "pointerleave", ...(onSelect ? ["focus", "blur"] : [])]) {
			group.addEventListener(name, hover(name === "pointerenter" || name === "focus" ? part : null));
		}
		if (onSelect) {
			group.setAttribute("tabindex", "0");
			group.addEventListener("click", () => onSelect(part));
			group.addEventListener("keydown", (event) => {
				if (event.key !== "Enter" && event.key !== " ") return;
				event.preventDefault();
				event.stopPropagation();
				onSelect(part);
			});
		}
		drawn[part.kind].push(group);
		return group;
	}

	graph.relations.forEach(({ subject, predicate, object }, index) => {
		const words = `${graph.objects[subject].name} ${predicate} ${graph.objects[object].name}`;
		const group = addPart({ kind: "relation", index }, words);
		const label = labelPlace(places[subject], places[object], labelWidths[index], taken);
		taken.push(label);
		drawArrow(group, places[subject], label, places[object]);
		add(group, "text", { x: label.x, y: label.y }, shorten(predicate));
	});

	places.forEach(({ x, y, width, height }, index) => {
		const group = addPart({ kind: "object", index }, texts[index].join(", "));
		group.style.setProperty("--colour", `var(--object-${colourOf(index) % COLOURS})`);
		add(group, "rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 8 });
		texts[index].forEach((line, row) => {
			const position = { x, y: y - height / 2 + 7 + (row + 0.5) * LINE };
			add(group, "text", { ...position, class: row ? "graph-attribute" : "graph-name" }, line);
		});
	});

	const left = Math.min(0, ...taken.map((place) => place.x - place.width / 2)) - MARGIN;
	const top = Math.min(0, ...taken.map((place) => place.y - place.height / 2)) - MARGIN;
	const width = Math.max(0, ...taken.map((place) => place.x + place.width / 2)) + MARGIN - left;
	const height = Math.max(0, ...taken.map((place) => place.y + place.height / 2)) + MARGIN - top;
	svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
	svg.setAttribute("width", String(width));
	svg.setAttribute("height", String(height));
	return { highlight };
}
