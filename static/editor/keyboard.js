/** The editor's keys. They work while the focus is in the editor and not in a text field. */

import { between, moved, resized } from "./boxes.js";
import { ARROWS } from "./stage.js";

/** @import { Editor } from "./editor.js" */

const STEP = 10; // Screen pixels for each press of an arrow.

/** @param {Editor} editor @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
export function pressKey(editor, event) {
	const { state, stage } = editor;
	const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
	const target = /** @type {HTMLElement} */ (event.target);
	const typing = target.matches("input, select");
	/** @type {(() => unknown) | undefined} */
	let action;
	if (event.isComposing) return false;
	if ((event.ctrlKey || event.metaKey) && !ARROWS[key]) {
		const redo = () => state.redo();
		action = { z: event.shiftKey ? redo : () => state.undo(), y: redo, Enter: () => editor.proceed() }[key];
	} else if (typing) {
		if (key === "Escape" || (key === "Enter" && target.matches("input"))) action = () => editor.focus();
	} else if (target.matches("button, summary, a") && (key === "Enter" || key === " ")) {
		return false;
	} else if (ARROWS[key] && state.current?.box) {
		action = () => nudge(editor, event);
	} else if (!event.altKey) {
		// A held Enter must not run on through tasks that nobody has looked at.
		if (event.repeat && key === "Enter") return true;
		action = commands(editor)[key];
		if (!action) return stage.steer(key);
	}
	action?.();
	return Boolean(action);
}

/** @param {Editor} editor @returns {Record<string, (() => unknown) | undefined>} */
function commands(editor) {
	const { state, stage, panel } = editor;
	const { current, selected } = state;
	const link = state.link(selected);
	const remove = () => selected !== undefined && state.remove(selected);
	const numbers = state.sketch.things.slice(0, 9).map((thing, index) => [index + 1, () => state.pick(thing.id)]);
	return {
		...Object.fromEntries(numbers),
		Enter: () => editor.proceed(),
		Escape: () => stage.cancel() || state.select(state.picking ? selected : undefined),
		" ": () => startBox(editor),
		Delete: remove,
		Backspace: remove,
		n: () => state.selectNeighbour(1),
		p: () => state.selectNeighbour(-1),
		o: () => state.addUnnamed(),
		w: () => editor.words.focus(),
		c: () => {
			state.cycle();
			if (state.current?.box) stage.reveal(state.current.box);
		},
		x: () => state.toggleAbsent(),
		d: () => state.redraw(),
		e: () => state.regroup(),
		r: () => (link ? state.reverse(link) : state.startLink()),
		t: () => panel.focusLabel(selected),
		a: () => panel.focusLabel(selected, "attributes"),
		z: () => current?.box && stage.zoomTo(current.box),
	};
}

/** Put a box in the middle of the view, for the arrows to move and size. @param {Editor} editor */
function startBox({ state, stage }) {
	const { x, y } = stage.toPhoto(stage.middle);
	const half = (5 * STEP) / stage.scale;
	state.propose({ box: between({ x: x - half, y: y - half }, { x: x + half, y: y + half }, stage.photo) });
}

/** @param {Editor} editor @param {KeyboardEvent} event */
function nudge({ state, stage }, event) {
	const [{ current }, arrow] = [state, ARROWS[event.key]];
	if (!current?.box || !arrow) return;
	const pixels = Math.max(1, (event.altKey || event.ctrlKey ? 1 : STEP) / stage.scale);
	const step = { x: arrow.x * pixels, y: arrow.y * pixels };
	const box = event.shiftKey ? resized(current.box, "se", step, stage.photo) : moved(current.box, step, stage.photo);
	state.amend(current.id, { box }, `nudge ${current.id}`);
	stage.reveal(box);
}
