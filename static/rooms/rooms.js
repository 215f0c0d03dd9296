/** The rooms page: sends the text, then shows the room beside its graph. */

import { drawGraph } from "../graph/draw.js";
import { send } from "../site/api.js";
import { find, set } from "../site/dom.js";
import { readGlb } from "./glb.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {import("./orbit.js").Box & {name: string, source: number | null}} RoomObject
 * @typedef {import("./orbit.js").Room["room"]} Shell
 * @typedef {{objects: RoomObject[], room: Shell, graph: any, ignored: string[], unmet: string[]}} RoomRecord
 */

const form = find("[data-endpoint]", HTMLFormElement);
const text = find("#text", HTMLTextAreaElement);
const seed = find("#seed", HTMLInputElement);
const canvas = find("canvas", HTMLCanvasElement);
const [error, status] = [find("#error"), find("#status")];

const gl = canvas.getContext("webgl2");
const viewer = gl && new Viewer(canvas, gl);
canvas.hidden = !viewer;
find("#no-webgl").hidden = Boolean(viewer);

let request = new AbortController();

async function build() {
  request.abort();
  const { signal } = (request = new AbortController());
  const body = { text: text.value, seed: Number(seed.value) || 0 };
  status.textContent = "Building…";
  set(canvas, { "aria-busy": "true" });
  try {
    const response = await send("POST", form.dataset.endpoint ?? "", { ...body, format: "glb" }, { signal });
    show(await response.arrayBuffer());
    error.hidden = true;
    set(canvas, { "aria-label": `The room: ${body.text}` });
    history.replaceState(null, "", `?${new URLSearchParams({ text: body.text, seed: String(body.seed) })}`);
  } catch (problem) {
    if (signal.aborted) return;
    error.textContent = problem instanceof Error ? problem.message : String(problem);
    error.hidden = false;
    status.textContent = "";
  }
  set(canvas, { "aria-busy": null });
}

/** @param {ArrayBuffer} file */
function show(file) {
  const { meshes, extras } = readGlb(file);
  const record = /** @type {RoomRecord} */ (extras);
  const { objects, graph } = record;
  viewer?.show(meshes, record);
  drawGraph(find("#graph"), graph, { onHover: (part) => viewer?.highlight(part ? nodesOf(part, record) : []) });
  status.textContent = objects.length === 1 ? "1 object" : `${objects.length} objects`;
  list("#added", [...new Set(objects.filter(({ source }) => source === null).map(({ name }) => name))]);
  list("#ignored", record.ignored);
  list("#unmet", record.unmet);
  offer("#glb", new Blob([file], { type: "model/gltf-binary" }));
  offer("#json", new Blob([JSON.stringify(record)], { type: "application/json" }));
  find("#downloads").hidden = false;
}

/** The glTF nodes that show a part of the graph. @param {import("../graph/types.js").Part} part @param {RoomRecord} record */
function nodesOf({ kind, index }, { objects, graph }) {
  const relation = graph.relations[index];
  const sources = kind === "object" ? [index] : [relation.subject, relation.object];
  return objects.flatMap(({ name, source }, place) => (sources.includes(source) ? [`${place} ${name}`] : []));
}

/** @param {string} selector @param {string[]} items */
function list(selector, items) {
  find(selector).hidden = !items.length;
  find(`${selector} span`).textContent = items.join("; ");
}

/** @param {string} selector @param {Blob} file */
function offer(selector, file) {
  const link = find(selector, HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(file);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  build();
});
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
find("#rearrange").addEventListener("click", () => {
  seed.value = String((Number(seed.value) || 0) + 1);
  form.requestSubmit();
});
find("#reset").addEventListener("click", () => viewer?.orbit.reset());
for (const button of form.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    text.value = button.getAttribute("data-example") ?? "";
    form.requestSubmit();
  });
}
build();
