/** The slider that shows what a release would keep at each minimum count. */

import { call } from "../site/api.js";
import { find, html, set, svg } from "../site/dom.js";

const ROWS = {
  images: "Images",
  grounded_sentences: "Grounded sentences",
  objects: "Object labels",
  attributes: "Attribute labels",
  relations: "Relation labels",
};
const panel = find("#kept");
const slider = find("#min-count", HTMLInputElement);
const status = find("[role=status]", HTMLElement, panel);

/** @param {Record<string, number>[]} steps */
function show(steps) {
  const [all, kept] = [steps[0], steps[slider.valueAsNumber]];
  find("output", HTMLElement, panel).textContent = String(kept.min_count);
  set(slider, { "aria-valuetext": kept.min_count });
  const rows = Object.entries(ROWS).map(([key, title]) => {
    const frame = { class: "bar", viewBox: `0 0 ${all[key] || 1} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
    const bar = svg("svg", frame, svg("rect", { width: kept[key], height: 1 }));
    return html("tr", {}, html("th", { scope: "row" }, title), html("td", {}, bar), html("td", { class: "number" }, kept[key].toLocaleString()));
  });
  find("tbody", HTMLElement, panel).replaceChildren(...rows);
  const link = document.querySelector("#release");
  if (link instanceof HTMLAnchorElement) link.search = `min_count=${kept.min_count}`;
}

try {
  const { steps, estimated } = await call("GET", panel.dataset.api ?? "");
  set(slider, { max: steps.length - 1, disabled: false });
  slider.addEventListener("input", () => show(steps));
  show(steps);
  status.textContent = `A sentence goes if any of its labels is rarer than this.${estimated ? " Images and sentences are estimated from a sample." : ""}`;
} catch (error) {
  status.textContent = /** @type {Error} */ (error).message;
}
