/** A camera that circles a room, moved by dragging, pinching, the wheel or the keyboard. */

import { along, dot, frame, multiply, perspective, view } from "./matrices.js";

/**
 * @typedef {{min: number[], max: number[]}} Box
 * @typedef {{room: Box & {walls: string[]}, objects: Box[]}} Room
 */

const SLOPE = Math.tan((15 * Math.PI) / 180);
const MARGIN = 1.03;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export class Orbit {
  azimuth = 0;
  elevation = 0;
  zoom = 1;
  size = [1, 1, 1];
  focus = [0, 0, 0];
  start = { azimuth: 0, zoom: 1 };

  /** @param {HTMLElement} surface @param {() => void} onMove */
  constructor(surface, onMove) {
    this.onMove = onMove;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    });
    surface.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    surface.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) {
        const [was, is] = [before, event].map((at) => Math.hypot(at.x - other.x, at.y - other.y) || 1);
        this.move(0, 0, is / was);
      } else {
        this.move((before.x - event.x) / 160, (event.y - before.y) / 160, 1);
      }
    });
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, Math.exp(-event.deltaY / 600));
    });
    surface.addEventListener("keydown", (event) => {
      /** @type {Record<string, () => void>} */
      const actions = {
        ArrowLeft: () => this.move(-0.12, 0, 1),
        ArrowRight: () => this.move(0.12, 0, 1),
        ArrowUp: () => this.move(0, 0.1, 1),
        ArrowDown: () => this.move(0, -0.1, 1),
        "+": () => this.move(0, 0, 1.2),
        "=": () => this.move(0, 0, 1.2),
        "-": () => this.move(0, 0, 1 / 1.2),
        0: () => this.reset(),
      };
      if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[event.key]();
    });
  }

  /** Starts closer in when the objects fill little of the room. @param {Room} record */
  frameRoom({ room, objects }) {
    const boxes = objects.length ? objects : [room];
    const low = [0, 1, 2].map((axis) => Math.min(...boxes.map((box) => box.min[axis])));
    const high = [0, 1, 2].map((axis) => Math.max(...boxes.map((box) => box.max[axis])));
    const extent = along(high, low, -1);
    this.size = room.max;
    this.focus = along(low, extent, 0.5);
    const spare = Math.hypot(...room.max) / Math.hypot(...extent);
    this.start = { azimuth: room.walls.includes("right") ? 0 : 0.42, zoom: spare > 1.7 ? 1.6 : 1 };
    this.reset();
  }

  reset() {
    Object.assign(this, this.start, { elevation: 0.47 });
    this.onMove();
  }

  /** @param {number} right @param {number} up @param {number} closer */
  move(right, up, closer) {
    this.azimuth += right;
    this.elevation = clamp(this.elevation + up, 0.03, 1.5);
    this.zoom = clamp(this.zoom * closer, 0.6, 6);
    this.onMove();
  }

  /** Where the eye is and what it sees. At zoom 1 the whole room just fits. @param {number} aspect */
  camera(aspect) {
    const axes = frame(this.azimuth, this.elevation);
    const [right, up, back] = axes;
    const middle = this.size.map((side, axis) => side * (axis === 1 ? 0.42 : 0.5));
    const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
      const offset = this.size.map((side, axis) => ((corner >> axis) & 1 ? side : -0.1) - middle[axis]);
      const spread = Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up)));
      return dot(offset, back) + (MARGIN * spread) / SLOPE;
    });
    const distance = Math.max(...distances) / this.zoom;
    const pull = Math.max(0, 1 - 1 / this.zoom ** 2);
    const eye = along(along(middle, along(this.focus, middle, -1), pull), back, distance);
    const lens = perspective(SLOPE, aspect, distance / 4, distance + 2 * Math.hypot(...this.size));
    return { eye, matrix: multiply(lens, view(axes, eye)) };
  }
}
