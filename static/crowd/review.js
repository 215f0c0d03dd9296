/** The review queue: one item at a time, and one key for each decision. */

import { keyButton } from "../editor/buttons.js";
import { Editor } from "../editor/editor.js";
import { ApiError, call } from "../site/api.js";
import { find, html } from "../site/dom.js";

/**
 * @import { Graph, GraphObject, Photo } from "../editor/types.js"
 * @typedef {object} Item
 * @property {number} id
 * @property {string} state
 * @property {string} verdict
 * @property {number} worker_id
 * @property {string} worker
 * @property {boolean} by_worker
 * @property {string[]} reasons
 * @property {Photo & {name: string, preview_url: string}} image
 * @property {string | null} sentence
 * @property {Graph | null} graph
 * @property {Graph | null} current
 * @property {string[]} other_sentences
 * @property {GraphObject[]} boxes
 * @typedef {[key: string, label: string, act: () => unknown]} Choice
 */

const place = find("#item");
const rejection = find("#rejection", HTMLDialogElement);
const reason = find("input", HTMLInputElement, rejection);
const { slug } = place.dataset;
const api = `/api/v1/projects/${slug}/review`;
const filter = Object.fromEntries(new URLSearchParams(location.search));
const DONE = { accept: "Accepted", reject: "Rejected", fix: "Fixed", gold: "Made gold", uphold: "Upheld", dismiss: "Dismissed" };

/** The ids of the items seen so far, so that a decision can be looked at again and changed. @type {number[]} */
const seen = [];
/** @type {Set<number>} */
const skipped = new Set();
/** @type {Choice[]} */
let choices = [];
/** @type {Editor | undefined} */
let editor;
let busy = false;

/** Keys do nothing while a request is under way, so a held key can't decide on unseen work. @param {() => unknown} work */
async function attempt(work) {
  if (busy) return;
  busy = true;
  const problem = find("#problem");
  try {
    await work();
    problem.hidden = true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem.textContent = error.message;
    problem.hidden = false;
  } finally {
    busy = false;
  }
}

/** @param {Record<string, string | number>} query @returns {Promise<{waiting: number, items: Item[]}>} */
function fetchQueue(query) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return call("GET", `${api}?${new URLSearchParams(pairs)}`);
}

async function showNext() {
  // Skipped items stay at the head of the queue, unless others decide on some of them meanwhile.
  const overlap = Math.min(skipped.size, 5);
  const { waiting, items } = await fetchQueue({ ...filter, offset: skipped.size - overlap, limit: overlap + 2 });
  const [item, following] = items.filter(({ id }) => !skipped.has(id));
  if (!item && skipped.size) {
    skipped.clear();
    return showNext();
  }
  find("#waiting").textContent = filter.task ? "" : `${waiting.toLocaleString("en")}${waiting >= 10_000 ? "+" : ""} waiting`;
  show(item);
  if (following) new Image().src = following.image.preview_url;
}

async function goBack() {
  show((await fetchQueue({ task: seen.pop() ?? 0 })).items[0]);
}

/** @param {Item} item @param {keyof typeof DONE} decision @param {object} [more] */
async function decide(item, decision, more) {
  await call("POST", `${api}/${item.id}`, { decision, ...more });
  find("#said").textContent = `${DONE[decision]}: ${item.sentence ?? item.image.name}`;
  skipped.delete(item.id);
  if (!filter.task) seen.push(item.id);
  await showNext();
}

/** @param {Item} item */
function askWhy(item) {
  rejection.returnValue = "";
  rejection.onclose = () => {
    if (rejection.returnValue === "reject") attempt(() => decide(item, "reject", { reason: reason.value }));
  };
  rejection.showModal();
  reason.select();
}

/** @param {Item} item @param {boolean} showsCurrent @returns {Choice[]} */
function choicesFor(item, showsCurrent) {
  /** @type {Choice} */
  const skip = ["S", "Skip", () => (skipped.add(item.id), showNext())];
  if (item.state === "reported") {
    return [["U", "Uphold", () => decide(item, "uphold")], ["D", "Dismiss", () => decide(item, "dismiss")], skip];
  }
  if (item.state === "scored") {
    return item.current ? [["C", showsCurrent ? "The worker's graph" : "The known answer", () => show(item, !showsCurrent)]] : [];
  }
  /** @type {Choice[]} */
  const found = showsCurrent ? [] : [["A", "Accept", () => decide(item, "accept")], ["R", "Reject", () => askWhy(item)]];
  const graph = showsCurrent ? item.current : item.graph;
  if (graph) found.push(["F", "Fix", () => fix(item, graph)]);
  if (graph && showsCurrent === (item.verdict === "fixed")) found.push(["G", "Make gold", () => decide(item, "gold")]);
  if (item.current) found.push(["C", showsCurrent ? "The worker's graph" : "The dataset's graph", () => show(item, !showsCurrent)]);
  return [...found, skip];
}

/** @param {Item | undefined} item */
function show(item, showsCurrent = false) {
  choices = item ? choicesFor(item, showsCurrent) : [];
  if (seen.length) choices.push(["B", "Back", goBack]);
  find("#none").hidden = Boolean(item);
  find("#reasons").replaceChildren(...(item ? aboutItem(item, showsCurrent) : []));
  const graph = showsCurrent ? item?.current : (item?.graph ?? item?.current);
  editor?.destroy();
  editor = undefined;
  if (item && graph) {
    editor = new Editor(place, { image: item.image, sentence: item.sentence ?? "", graph, readOnly: true, actions: buttons() });
  } else {
    place.replaceChildren(item ? description(item) : html("p", { class: "row" }, ...buttons()));
  }
}

function buttons() {
  return choices.map(([key, label, act]) => keyButton(label, key, () => attempt(act), key === "A" ? "primary" : ""));
}

/** @param {Item} item @param {boolean} showsCurrent */
function aboutItem(item, showsCurrent) {
  const who = item.by_worker ? html("a", { href: `/p/${slug}/review/workers/${item.worker_id}/` }, item.worker) : item.worker;
  const scored = item.state === "scored";
  return [
    html("span", {}, showsCurrent ? `${scored ? "The known answer" : "In the dataset"}, in place of the answer of ` : "From ", who),
    ...(item.verdict && !scored ? [html("span", { class: "badge" }, `Already ${item.verdict}`)] : []),
    ...item.reasons.map((text) => html("span", { class: "badge warning" }, text)),
  ];
}

/** A sentence or a report, which has no graph to draw. @param {Item} item */
function description(item) {
  const others = item.other_sentences.map((text) => html("li", {}, text));
  return html(
    "div",
    { class: "split" },
    html("img", { class: "photo", src: item.image.preview_url, alt: item.image.name }),
    html(
      "div",
      { class: "card stack" },
      html("p", { class: "said" }, item.sentence ?? "This image was reported."),
      ...(item.state === "reported" ? [html("p", { class: "muted small" }, "Upholding takes it out of the dataset, and pays the reporter.")] : []),
      html("p", { class: "row" }, ...buttons()),
      ...(others.length ? [html("h2", {}, "The image's other sentences"), html("ul", { class: "muted" }, ...others)] : []),
    ),
  );
}

/** @param {Item} item @param {Graph} graph */
function fix(item, graph) {
  choices = []; // The keys are the editor's now.
  editor?.destroy();
  editor = new Editor(place, {
    image: item.image,
    sentence: item.sentence ?? "",
    graph,
    boxes: item.boxes,
    submitLabel: "Save the fix",
    actions: [Object.assign(html("button", { type: "button" }, "Cancel"), { onclick: () => show(item) })],
    onSubmit: (fixed) => attempt(() => decide(item, "fix", { graph: fixed })),
  });
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || rejection.open) return;
  const choice = choices.find(([key]) => key === event.key.toUpperCase());
  if (!choice) return;
  event.preventDefault();
  attempt(choice[2]);
});

attempt(showNext);
