/** An image's page: pointing at a box, a sentence or a part of the graph lights it in the other two. */

import { drawGraph } from "../graph/draw.js";
import { find } from "../site/dom.js";

/** @typedef {{objects: number[], relations: number[], sentence?: Element}} Lit */

/** @type {import("../graph/types.js").Graph} */
const graph = JSON.parse(find("#merged").textContent ?? "");
const page = find("#linked");
const sentences = [...page.querySelectorAll("[data-objects]")];

/** @param {Element} sentence */
const objectsOf = (sentence) => (sentence.getAttribute("data-objects") ?? "").split(" ").map(Number);

/** @param {(relation: {subject: number, object: number}) => boolean} test */
const relationsThat = (test) => graph.relations.flatMap((relation, index) => (test(relation) ? [index] : []));

/** @param {number} index @returns {Lit} */
const ofObject = (index) => ({ objects: [index], relations: relationsThat((r) => r.subject === index || r.object === index) });

/** @param {number} index @returns {Lit} */
const ofRelation = (index) => ({ objects: [graph.relations[index].subject, graph.relations[index].object], relations: [index] });

/** @param {Element} sentence @returns {Lit} */
function ofSentence(sentence) {
  const objects = objectsOf(sentence);
  return { objects, relations: relationsThat((r) => objects.includes(r.subject) && objects.includes(r.object)), sentence };
}

/** @param {Lit | null} lit */
function light(lit) {
  page.classList.toggle("pointing", lit !== null);
  for (const element of page.querySelectorAll(".lit")) element.classList.remove("lit");
  if (!lit) return;
  const selectors = [
    ...lit.objects.map((index) => `[data-object="${index}"], .graph-object[data-index="${index}"]`),
    ...lit.relations.map((index) => `[data-relation="${index}"], .graph-relation[data-index="${index}"]`),
  ];
  const saying = lit.sentence ? [lit.sentence] : sentences.filter((s) => lit.objects.every((index) => objectsOf(s).includes(index)));
  for (const element of [...page.querySelectorAll(selectors.join()), ...saying]) element.classList.add("lit");
  if (!lit.sentence && saying[0] instanceof HTMLElement) find(".sentences").scrollTop = saying[0].offsetTop - 40;
}

/** @param {EventTarget | null} target @returns {Lit | null} */
function pointedAt(target) {
  if (!(target instanceof Element)) return null;
  const sentence = target.closest("[data-objects]");
  if (sentence) return ofSentence(sentence);
  const part = target.closest("[data-object], .graph-object, .graph-relation");
  if (!part) return null;
  const index = Number(part.getAttribute("data-object") ?? part.getAttribute("data-index"));
  return part.matches(".graph-relation") ? ofRelation(index) : ofObject(index);
}

// With onSelect, the graph's parts can be reached by keyboard.
if (graph.objects.length) drawGraph(find("#graph"), graph, { onSelect: () => {} });
for (const name of ["pointerover", "focusin"]) page.addEventListener(name, (event) => light(pointedAt(event.target)));
// A finger leaves as soon as it lifts, and what it touched should stay lit.
page.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(null));
page.addEventListener("focusout", () => light(null));
