/** Type a story and see its scene. */

import { call, send } from "../site/api.js";
import { find, html, set } from "../site/dom.js";
import { painted, PICTURE, report, Stage } from "./stage.js";

/** @typedef {{pieces: import("./stage.js").Piece[], ignored: string[], tuples: (string | null)[][], seed: number}} Drawing */

const OTHER_TAKES = 3;
const PAUSE = 350; // Milliseconds without typing, before drawing.

const form = find("#story", HTMLFormElement);
const text = find("#text", HTMLTextAreaElement);
const extras = find("#extras", HTMLInputElement);
const stage = new Stage({ onError: report });
let seed = Math.max(Math.trunc(Number(form.dataset.seed)) || 0, 0);
let current = new AbortController();
let typing = 0;

/** @param {Drawing} drawing */
function show({ pieces, ignored, tuples, seed: shownSeed }) {
  stage.show(pieces);
  set(find("#ignored"), { hidden: !ignored.length }).textContent = `Not drawn: ${ignored.join(", ")}`;
  const rows = tuples.map(([primary, relation, secondary]) =>
    html("li", { class: "tuple" }, html("span", {}, String(primary)), ` ${relation} `, secondary ? html("span", {}, secondary) : ""),
  );
  find("#tuples").replaceChildren(...(rows.length ? rows : [html("li", { class: "muted" }, "Nothing is said of anything that can be drawn.")]));
  history.replaceState(null, "", `?${new URLSearchParams({ text: text.value, seed: String(shownSeed) })}`);
}

async function draw() {
  clearTimeout(typing);
  current.abort();
  const { signal } = (current = new AbortController());
  /** @param {number} offset @returns {Promise<Drawing>} */
  const take = (offset) =>
    call("POST", String(form.dataset.api), { text: text.value, seed: seed + offset, extras: extras.checked }, { signal });
  try {
    show(await take(0));
    report();
    const buttons = [];
    for (let offset = 1; offset <= OTHER_TAKES; offset++) {
      const drawing = await take(offset);
      const button = html("button", { type: "button", "aria-label": `Use take ${offset}` }, await painted(drawing.pieces));
      button.addEventListener("click", () => show(drawing));
      buttons.push(button);
    }
    if (!signal.aborted) find("#takes").replaceChildren(...buttons);
  } catch (error) {
    if (!signal.aborted) report(error);
  }
}

/** @param {string} format */
async function download(format) {
  const response = await send("POST", PICTURE, { pieces: await stage.pieces(), format });
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: `scene.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  draw();
});
text.addEventListener("input", () => {
  clearTimeout(typing);
  if (text.value.trim()) typing = setTimeout(draw, PAUSE);
});
extras.addEventListener("change", draw);
find("#shuffle").addEventListener("click", () => {
  seed += OTHER_TAKES + 1;
  draw();
});
for (const button of document.querySelectorAll("button")) {
  const { example, download: format } = button.dataset;
  if (format) button.addEventListener("click", () => download(format).catch(report));
  if (example) {
    button.addEventListener("click", () => {
      text.value = example;
      draw();
    });
  }
}
draw();
