/** Buttons, with an icon or with their key shown. */

import { html, svg } from "../site/dom.js";

const PATHS = {
	undo: "M8 5 4 9l4 4M4 9h9a5 5 0 0 1 0 10h-3",
	redo: "m16 5 4 4-4 4m4-4h-9a5 5 0 0 0 0 10h3",
	plus: "M12 5v14M5 12h14",
	minus: "M5 12h14",
	fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
	reverse: "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
	remove: "m6 6 12 12M18 6 6 18",
};

/** @param {keyof typeof PATHS} icon @param {string} label @param {() => void} action */
export function iconButton(icon, label, action) {
	const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[icon] }));
	const button = html("button", { type: "button", class: "icon", "aria-label": label, title: label }, picture);
	button.addEventListener("click", action);
	return button;
}

/** @param {string} key */
export const keyCap = (key) => html("kbd", { "aria-hidden": "true" }, key);

/** @param {string} label @param {string} key @param {() => void} action @param {string} [style] */
export function keyButton(label, key, action, style = "small") {
	const button = html("button", { type: "button", class: style, "aria-keyshortcuts": key || null }, label);
	if (key) button.append(keyCap(key));
	button.addEventListener("click", action);
	return button;
}
