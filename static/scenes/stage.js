/** A scene that can be changed by hand. The server paints it, and knows where hats and held things go. */

import { call } from "../site/api.js";
import { find, html, set, svg } from "../site/dom.js";

/**
 * @typedef {{object: number, x: number, y: number, z: number, flip: number, pose?: string, expression?: string}} Piece
 * @typedef {{pieces: Piece[], carriers: (number | null)[], svg: string}} Picture
 */

export const PICTURE = "/api/v1/scenes/picture";
const [WIDTH, HEIGHT] = [500, 400];
const ARROWS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);

/** @param {number} value @param {number} most */
const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most));

/** The markup is our own art, with no user's text in it. @param {Element} frame @param {Picture} picture */
function fill(frame, picture) {
  frame.replaceChildren(new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement);
}

/** A scene that is only looked at. @param {Piece[]} pieces */
export async function painted(pieces) {
  const frame = html("div", { class: "scene" });
  fill(frame, await call("POST", PICTURE, { pieces }));
  return frame;
}

export class Stage {
  /** @type {Picture} */
  picture = { pieces: [], carriers: [], svg: "" };
  chosen = -1;
  /** @type {Piece[][]} */
  history = [];
  frame = find("#stage");
  menu = find("#piece", HTMLSelectElement);
  fields = [...find("#tools").querySelectorAll("select")].filter((select) => select.dataset.sets);
  // Edits take turns, so that each starts from the result of the one before.
  turn = Promise.resolve();

  /** @param {{onError: (error: Error) => void, onEdit?: (pieces: Piece[]) => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.frame.addEventListener("pointerdown", (event) => this.drag(event));
    this.frame.addEventListener("keydown", (event) => this.press(event));
    this.menu.addEventListener("change", () => this.choose(Number(this.menu.value)));
    for (const field of this.fields) {
      const name = String(field.dataset.sets);
      field.addEventListener("change", () => {
        const value = name === "z" ? Number(field.value) : field.value;
        this.change(() => ({ [name]: value }));
      });
    }
    find("#flip").addEventListener("click", () => this.flip());
    find("#remove").addEventListener("click", () => this.remove());
    find("#undo").addEventListener("click", () => this.undo());
    for (const button of find("#palette").querySelectorAll("button")) {
      button.addEventListener("click", () => this.add(Number(button.dataset.object), String(button.dataset.category)));
    }
  }

  /** The pieces, once every edit is done. */
  async pieces() {
    await this.turn;
    return this.picture.pieces;
  }

  /** Start again from these pieces. @param {Piece[]} pieces */
  show(pieces) {
    return this.inTurn(async () => {
      this.history = [];
      await this.paint({ pieces }, -1);
    });
  }

  /** @param {() => Promise<void>} work */
  inTurn(work) {
    return (this.turn = this.turn.then(work).catch((error) => {
      if (this.picture.svg) this.redraw(this.chosen);
      this.listeners.onError(error);
    }));
  }

  /** @param {object} request @param {number} chosen */
  async paint(request, chosen) {
    this.picture = await call("POST", PICTURE, request);
    this.redraw(chosen);
  }

  /** @param {number} chosen */
  redraw(chosen) {
    fill(this.frame, this.picture);
    const names = this.picture.pieces.map(({ object }, index) => {
      return html("option", { value: index }, find(`#palette [data-object="${object}"]`).title);
    });
    this.menu.replaceChildren(html("option", { value: -1 }, "Choose a piece"), ...names);
    this.choose(chosen);
  }

  /** @param {(pieces: Piece[]) => [object, number]} edit gives the request, and the piece to choose after it. */
  edit(edit) {
    return this.inTurn(async () => {
      const before = this.picture.pieces;
      const [request, chosen] = edit(before);
      this.history.push(before);
      await this.paint(request, chosen);
      this.listeners.onEdit?.(this.picture.pieces);
    });
  }

  /** @param {(piece: Piece) => Partial<Piece>} changes */
  change(changes) {
    const index = this.chosen;
    if (index < 0) return;
    this.edit((pieces) => [{ pieces, change: { index, piece: { ...pieces[index], ...changes(pieces[index]) } } }, this.chosen]);
  }

  /** @param {number} dx @param {number} dy */
  move(dx, dy) {
    this.change(({ x, y }) => ({ x: within(x + dx, WIDTH), y: within(y + dy, HEIGHT) }));
  }

  flip() {
    this.change(({ flip }) => ({ flip: 1 - flip }));
  }

  remove() {
    const gone = this.chosen;
    this.choose(-1);
    if (gone >= 0) this.edit((pieces) => [{ pieces: pieces.filter((_, index) => index !== gone) }, -1]);
  }

  undo() {
    this.inTurn(async () => {
      const pieces = this.history.pop();
      if (!pieces) return;
      await this.paint({ pieces }, -1);
      this.listeners.onEdit?.(pieces);
    });
  }

  /** @param {number} object @param {string} category */
  add(object, category) {
    const y = { sky: 70, scenery: 190, child: 260 }[category] ?? 320;
    const looks = category === "child" ? { pose: "wave", expression: "smile" } : {};
    this.edit((pieces) => {
      // Each new piece comes down beside the last, not on it.
      const piece = { object, x: 110 + ((pieces.length * 130) % 300), y, z: Number(category === "scenery"), flip: 0, ...looks };
      return [{ pieces: [...pieces, piece] }, pieces.length];
    });
    this.frame.focus({ preventScroll: true });
  }

  /** @param {number} index */
  group(index) {
    return find(`[data-piece="${index}"]`, SVGGElement, this.frame);
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    this.menu.value = String(index);
    /** @type {Record<string, unknown> | undefined} */
    const piece = this.picture.pieces[index];
    for (const field of this.fields) {
      const value = piece?.[String(field.dataset.sets)];
      field.value = String(value);
      field.hidden = value === undefined;
    }
    for (const button of ["#flip", "#remove"]) set(find(button), { disabled: !piece });
    set(find("#undo"), { disabled: !this.history.length });
    this.frame.querySelector(".chosen")?.remove();
    if (!piece) return;
    const group = this.group(index);
    const { x, y, width, height } = group.getBBox();
    group.append(svg("rect", { class: "chosen", x, y, width, height, rx: 6, "vector-effect": "non-scaling-stroke" }));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const arrow = ARROWS.get(event.key);
    const step = event.shiftKey ? 2 : 10;
    const key = `${event.ctrlKey || event.metaKey ? "^" : ""}${event.key.toLowerCase()}`;
    if (key === "^z") this.undo();
    else if (this.chosen < 0) return;
    else if (arrow) this.move(arrow[0] * step, arrow[1] * step);
    else if (key === "f") this.flip();
    else if (key === "delete" || key === "backspace") this.remove();
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} start */
  drag(start) {
    if (!start.isPrimary || start.button) return;
    const grabbed = /** @type {Element} */ (start.target).closest("[data-piece]");
    const index = Number(grabbed?.getAttribute("data-piece") ?? -1);
    this.choose(index);
    if (!grabbed) return;
    const moving = [index, ...this.picture.carriers.flatMap((carrier, item) => (carrier === index ? [item] : []))];
    const groups = new Map(moving.map((at) => [this.group(at), this.group(at).getAttribute("transform")]));
    const scale = WIDTH / this.frame.clientWidth;
    const until = new AbortController();
    let [dx, dy] = [0, 0];
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== start.pointerId) return;
      [dx, dy] = [(event.clientX - start.clientX) * scale, (event.clientY - start.clientY) * scale];
      for (const [group, placed] of groups) set(group, { transform: `translate(${dx} ${dy}) ${placed}` });
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      until.abort();
      if (event.type === "pointerup" && Math.hypot(dx, dy) >= 2) this.move(dx, dy);
      else for (const [group, transform] of groups) set(group, { transform });
    };
    this.frame.setPointerCapture(start.pointerId);
    this.frame.addEventListener("pointermove", follow, until);
    this.frame.addEventListener("pointerup", drop, until);
    this.frame.addEventListener("pointercancel", drop, until);
  }
}

/** Show an error in the page's alert, or clear it. @param {unknown} [error] */
export function report(error) {
  set(find("#problem"), { hidden: !error }).textContent = error instanceof Error ? error.message : "";
}
