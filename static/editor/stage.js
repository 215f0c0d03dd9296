/** A photo that can be zoomed and panned, under an SVG layer that is drawn in screen pixels. */

import { html, svg } from "../site/dom.js";
import { centre, clamp, distance } from "./boxes.js";
import { iconButton, keyButton } from "./buttons.js";

/** @import { Box, Drag, Photo, Point } from "./types.js" */

const MARGIN = 12;
const CLOSEST = 16; // Screen pixels for one pixel of the photo.
const ZOOM_STEP = 1.5;

/** Start loading a photo, so that it is ready when its task is shown. @param {Photo} photo */
export function preload(photo) {
	const picture = html("img", { src: photo.preview_url ?? photo.url, alt: "", draggable: "false" });
	picture.decode().catch(() => {}); // The stage says so if it still fails when it is needed.
	return picture;
}

/** Fires "view" when the photo moves on the screen. */
export class Stage extends EventTarget {
	/** Where the photo's corner is on the stage, and screen pixels for each of its own. */
	x = 0;
	y = 0;
	scale = 1;
	width = 0;
	height = 0;
	#fitScale = 1;
	/** @type {HTMLImageElement | undefined} */
	#full;
	/** @type {Map<number, Point>} */
	#pointers = new Map();
	/** @type {{drag: Drag, from: Point, moved: boolean} | undefined} */
	#press;
	/** @type {((at: Point, event: PointerEvent) => Drag) | undefined} With none, a drag pans. */
	onPress;

	/** @param {Photo} photo @param {string} label @param {HTMLImageElement} [picture] From `preload`. */
	constructor(photo, label, picture = preload(photo)) {
		super();
		this.photo = photo;
		this.picture = picture;
		this.layer = svg("svg", { "aria-hidden": "true" });
		this.surface = html(
			"div",
			{ class: "surface", tabindex: 0, role: "application", "aria-label": label },
			picture,
			this.layer,
		);
		this.controls = html(
			"div",
			{ class: "zoom" },
			iconButton("plus", "Zoom in (+)", () => this.zoom(ZOOM_STEP)),
			iconButton("minus", "Zoom out (−)", () => this.zoom(1 / ZOOM_STEP)),
			iconButton("fit", "Show the whole photo (0)", () => this.fit()),
		);
		this.element = html("div", { class: "stage" }, this.surface);
		this.#reportLoading();
		this.#listen();
		this.watcher = new ResizeObserver(() => this.measure());
		this.watcher.observe(this.surface);
		this.element.style.setProperty("--shape", String(photo.width / photo.height));
	}

	#reportLoading() {
		const { picture } = this;
		if (picture.naturalWidth && picture.complete) return;
		const notice = html("p", { class: "loading", role: "status" }, "Loading the photo…");
		const retry = keyButton("Try again", "", () => picture.setAttribute("src", picture.src));
		const failed = () => notice.replaceChildren("The photo didn't load. ", retry);
		this.element.append(notice);
		picture.addEventListener("load", () => notice.remove());
		picture.addEventListener("error", failed);
		if (picture.complete) picture.setAttribute("src", picture.src);
	}

	/** Follow the stage's size, keeping the zoom and what is in the middle. */
	measure() {
		const { clientWidth: width, clientHeight: height } = this.surface;
		if (width <= 2 * MARGIN || height <= 2 * MARGIN || (width === this.width && height === this.height)) return;
		const zoom = this.scale / this.#fitScale;
		const middle = this.toPhoto(this.middle);
		Object.assign(this, { width, height });
		this.#fitScale = Math.min((width - 2 * MARGIN) / this.photo.width, (height - 2 * MARGIN) / this.photo.height);
		this.#look(middle, this.middle, zoom * this.#fitScale);
	}

	get middle() {
		return { x: this.width / 2, y: this.height / 2 };
	}

	/** @param {Point} point */
	toPhoto({ x, y }) {
		return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
	}

	/** @param {Box} box @returns {Box} */
	toScreen([x, y, width, height]) {
		return [this.x + x * this.scale, this.y + y * this.scale, width * this.scale, height * this.scale];
	}

	/** @param {MouseEvent} event */
	pointOf(event) {
		const { left, top } = this.surface.getBoundingClientRect();
		return { x: event.clientX - left, y: event.clientY - top };
	}

	/**
	 * Put a point of the photo at a point of the stage, as nearly as the photo's edges allow.
	 * @param {Point} point @param {Point} at @param {number} scale
	 */
	#look(point, at, scale) {
		this.scale = clamp(scale, this.#fitScale, Math.max(CLOSEST, this.#fitScale));
		const [width, height] = [this.photo.width * this.scale, this.photo.height * this.scale];
		/** @param {number} wanted @param {number} spare */
		const offset = (wanted, spare) => (spare >= 2 * MARGIN - 0.01 ? spare / 2 : clamp(wanted, spare - MARGIN, MARGIN));
		this.x = offset(at.x - point.x * this.scale, this.width - width);
		this.y = offset(at.y - point.y * this.scale, this.height - height);
		const transform = `translate(${this.x}px, ${this.y}px)`;
		Object.assign(this.picture.style, { width: `${width}px`, height: `${height}px`, transform });
		if (this.scale > this.#fitScale && width * devicePixelRatio > this.picture.naturalWidth) this.#sharpen();
		this.dispatchEvent(new Event("view"));
	}

	/** The preview has run out of pixels, so change to the full photo once that is ready. */
	#sharpen() {
		const { url, preview_url: preview = url } = this.photo;
		if (this.#full || preview === url) return;
		const full = (this.#full = preload({ ...this.photo, preview_url: url }));
		full.addEventListener("load", async () => {
			await full.decode().catch(() => {});
			this.picture.replaceWith(full);
			this.picture = full;
			this.zoom(1);
		});
	}

	/** @param {number} factor @param {Point} [at] */
	zoom(factor, at = this.middle) {
		this.#look(this.toPhoto(at), at, this.scale * factor);
	}

	fit() {
		this.zoom(0);
	}

	/** @param {number} x @param {number} y In screen pixels. */
	pan(x, y) {
		this.#look(this.toPhoto({ x: 0, y: 0 }), { x, y }, this.scale);
	}

	/** @param {Box} box */
	zoomTo(box) {
		this.#look(centre(box), this.middle, 0.7 * Math.min(this.width / box[2], this.height / box[3]));
	}

	/** Pan to a box whose middle is out of sight. @param {Box} box */
	reveal(box) {
		const { x, y } = centre(this.toScreen(box));
		this.pan(clamp(x, MARGIN, this.width - MARGIN) - x, clamp(y, MARGIN, this.height - MARGIN) - y);
	}

	/** Zoom by +, − and 0, and pan by the arrows. False for any other key. @param {string} key */
	steer(key) {
		const arrow = ARROWS[key];
		const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 }[key];
		if (arrow) this.pan(-60 * arrow.x, -60 * arrow.y);
		else if (factor !== undefined) this.zoom(factor);
		return Boolean(arrow) || factor !== undefined;
	}

	/** Give up the drag that is under way. False if there is none. */
	cancel() {
		const press = this.#press;
		this.#press = undefined;
		press?.drag.cancel();
		return Boolean(press);
	}

	#listen() {
		const { surface } = this;
		surface.addEventListener("pointerdown", (event) => this.#down(event));
		surface.addEventListener("pointermove", (event) => this.#move(event));
		surface.addEventListener("pointerup", (event) => this.#up(event));
		surface.addEventListener("pointercancel", (event) => {
			this.#pointers.delete(event.pointerId);
			this.cancel();
		});
		// Chrome would take a quick stroke for a fling, and swallow the next tap as the one that stops it.
		surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
		surface.addEventListener("contextmenu", (event) => event.preventDefault());
		surface.addEventListener(
			"wheel",
			(event) => {
				event.preventDefault();
				// A trackpad's pinch comes as small steps of the wheel with Ctrl held.
				const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
				this.zoom(Math.exp(-clamp(pixels, -200, 200) / 400), this.pointOf(event));
			},
			{ passive: false },
		);
	}

	/** @param {PointerEvent} event */
	#down(event) {
		const from = this.pointOf(event);
		if (event.isPrimary) this.#pointers.clear();
		this.#pointers.set(event.pointerId, from);
		this.surface.setPointerCapture(event.pointerId);
		// A second finger makes a pinch of whatever the first had begun.
		this.cancel();
		if (this.#pointers.size === 1 && this.onPress && event.button === 0 && !event.shiftKey) {
			this.#press = { drag: this.onPress(from, event), from, moved: false };
		}
	}

	/** @param {PointerEvent} event */
	#move(event) {
		const [before, at] = [this.#pointers.get(event.pointerId), this.pointOf(event)];
		if (!before) return;
		this.#pointers.set(event.pointerId, at);
		const other = [...this.#pointers.values()].find((point) => point !== at);
		if (this.#press) {
			this.#press.moved ||= distance(at, this.#press.from) > (event.pointerType === "mouse" ? 4 : 8);
			if (this.#press.moved) this.#press.drag.move(at);
		} else if (other) {
			/** @param {Point} point */
			const midway = (point) => ({ x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
			const spread = Math.max(distance(at, other), 1) / Math.max(distance(before, other), 1);
			this.#look(this.toPhoto(midway(before)), midway(at), this.scale * spread);
		} else {
			this.pan(at.x - before.x, at.y - before.y);
		}
	}

	/** @param {PointerEvent} event */
	#up(event) {
		const press = this.#press;
		this.#press = undefined;
		this.#pointers.delete(event.pointerId);
		if (press?.moved) press.drag.drop(this.pointOf(event));
		else press?.drag.click();
	}

	destroy() {
		this.watcher.disconnect();
	}
}

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
	ArrowLeft: { x: -1, y: 0 },
	ArrowRight: { x: 1, y: 0 },
	ArrowUp: { x: 0, y: -1 },
	ArrowDown: { x: 0, y: 1 },
};
