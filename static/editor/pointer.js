/**
 * What a mouse, pen or finger does on the photo. A drag draws, even inside another box. Only the selected
 * box can be changed: resized by its edges, and moved by its name.
 */

import { between, contains, edgesAt, moved, resized, smallestAt } from "./boxes.js";

/** @import { Box, Point } from "./types.js" */
/** @import { Overlay } from "./overlay.js" */

const SLIP = 4; // Screen pixels. A box thinner than this was a slip of the hand.

/** @param {Overlay} overlay */
export function listenToPointer(overlay) {
	const { stage, state } = overlay;
	const { surface, photo } = stage;

	/**
	 * The part of the selected box that a press would take hold of: its edges, "move", or "".
	 * @param {Point} at @param {PointerEvent} event
	 */
	function grip(at, event) {
		const { current } = state;
		if (!current?.box || state.picking) return "";
		const edges = edgesAt(stage.toScreen(current.box), at, event.pointerType === "touch" ? 12 : 5);
		const tag = overlay.marks.get(current.id)?.tagBox;
		const onTag = tag && contains(tag, at);
		return onTag && edges.length < 2 ? "move" : edges;
	}

	/** What a click would pick: one of this sentence's objects, or an earlier box. @param {Point} at */
	function targetAt(at) {
		const tagged = state.thing(overlay.taggedAt(at));
		const point = stage.toPhoto(at);
		const inside = smallestAt([...state.sketch.things, ...state.reusable], point, 2 / stage.scale);
		// Names lie over other boxes, so while linking they count only where there is no box.
		return state.picking ? (inside ?? tagged) : (tagged ?? inside);
	}

	/** @param {Point} at */
	function click(at) {
		const target = targetAt(at);
		if (!target) state.select(state.waiting?.id);
		else if ("id" in target) state.pick(target.id);
		else state.place(target);
	}

	/** @param {Overlay["dragged"]} dragged */
	function showDrag(dragged) {
		overlay.dragged = dragged;
		overlay.reusing = undefined;
		overlay.draw();
	}

	stage.onPress = (from, event) => {
		const [held, start, thing] = [grip(from, event), stage.toPhoto(from), state.current];
		/** @param {Point} at @returns {Box} */
		const boxAt = (at) => {
			const point = stage.toPhoto(at);
			if (!held || !thing?.box) return between(start, point, photo);
			const step = { x: point.x - start.x, y: point.y - start.y };
			return held === "move" ? moved(thing.box, step, photo) : resized(thing.box, held, step, photo);
		};
		return {
			click: () => click(from),
			cancel: () => showDrag(undefined),
			move: (at) => showDrag({ id: held ? thing?.id : state.waiting?.id, box: boxAt(at) }),
			drop(at) {
				const box = boxAt(at);
				showDrag(undefined);
				overlay.guide();
				if (held && thing) state.amend(thing.id, { box });
				else if (Math.min(box[2], box[3]) > 1 && Math.min(box[2], box[3]) * stage.scale >= SLIP) state.place({ box });
			},
		};
	};

	surface.addEventListener("pointermove", (event) => {
		if (event.pointerType === "touch") return;
		const at = stage.pointOf(event);
		const held = grip(at, event);
		overlay.guide(state.waiting && !held ? at : undefined);
		if (event.buttons) return;
		const cursor = held === "move" ? held : `${held}-resize`;
		surface.style.cursor = held ? cursor : state.picking ? "pointer" : "crosshair";
		const target = held ? undefined : targetAt(at);
		const reusing = target && !("id" in target) ? target : undefined;
		if (overlay.reusing !== (overlay.reusing = reusing)) overlay.draw();
		state.hover(target && "id" in target && !state.waiting ? target.id : undefined);
	});
	surface.addEventListener("pointerleave", () => {
		overlay.guide();
		overlay.reusing = undefined;
		state.hovered = undefined;
		state.show();
	});
}
