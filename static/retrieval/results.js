/** A search result: its photo, the boxes that matched, and why. */

import { html, svg } from "../site/dom.js";

/**
 * @typedef {{object: number, name: string, box: number[] | null}} Sighting
 * @typedef {object} Result
 * @property {number} id
 * @property {string} image
 * @property {boolean} exact
 * @property {"annotation" | "sentence" | "model"} source
 * @property {string} reason
 * @property {Sighting[]} objects
 * @property {number | null} width
 * @property {number | null} height
 * @property {string | null} url
 * @property {string | null} thumbnail
 */

const SOURCES = { annotation: "Annotated", sentence: "Described", model: "Found by a model" };

/** @param {DOMRect} a @param {DOMRect} b */
const touches = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Result} result @param {boolean} large */
export function picture(result, large) {
  const boxed = result.objects.flatMap(({ object, name, box }) => (box ? [{ object, name, box }] : []));
  // Labels can come without their photo or its size.
  const width = result.width ?? Math.max(400, ...boxed.map(({ box }) => box[0] + box[2]));
  const height = result.height ?? Math.max(300, ...boxed.map(({ box }) => box[1] + box[3]));
  const font = Math.max(width, (height * 4) / 3) / (large ? 45 : 23);
  const href = (large ? result.url : result.thumbnail) ?? "/static/site/no-photo.svg";
  /** @type {DOMRect[]} */
  const tags = [];
  const marks = boxed.map(({ object, name, box: [x, y, w, h] }) => {
    const tag = { width: font * (0.6 * name.length + 0.6), height: font * 1.35 };
    const left = Math.max(0, Math.min(x, width - tag.width));
    // A name goes over its box, or else under it, wherever it hides no other name.
    const places = [y - tag.height, y + h, y, y + h - tag.height]
      .filter((top) => top >= 0 && top + tag.height <= height)
      .map((top) => new DOMRect(left, top, tag.width, tag.height));
    tags.push(places.find((place) => !tags.some((other) => touches(place, other))) ?? places[0] ?? new DOMRect(left));
    const { top } = tags[tags.length - 1];
    return svg(
      "g",
      { class: `object-${object % 10}${result.source === "model" ? " guess" : ""}` },
      svg("rect", { class: "box", x, y, width: w, height: h }),
      svg("rect", { class: "tag", x: left, y: top, ...tag }),
      svg("text", { class: "name", x: left + 0.3 * font, y: top + font }, name),
    );
  });
  return svg(
    "svg",
    { class: "overlay", viewBox: `0 0 ${width} ${height}`, "font-size": font, role: "img", "aria-label": result.image },
    svg("image", { href, width, height, preserveAspectRatio: "none" }),
    ...marks,
  );
}

/** @param {Result} result @param {string | undefined} images The address of the images' pages, if they are open to the reader. */
export function caption(result, images) {
  const name = images ? html("a", { href: `${images}${result.id}/` }, result.image) : result.image;
  return html(
    "div",
    { class: "caption stack tight small" },
    html("p", { class: "file muted" }, name),
    html("p", {}, result.reason),
    html(
      "div",
      { class: "row spread" },
      html("span", { class: result.exact ? "badge success" : "badge" }, SOURCES[result.source]),
      html("a", { href: `?like=${result.id}`, "data-search": true }, "More like this"),
    ),
  );
}

/** @param {Result} result @param {string | undefined} images @param {() => void} enlarge */
export function card(result, images, enlarge) {
  const button = html("button", { type: "button", title: "Enlarge" }, picture(result, false));
  button.addEventListener("click", enlarge);
  return html("li", { class: "card result" }, button, caption(result, images));
}
