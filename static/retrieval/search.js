/** The search page. The address holds the whole query, so links, reloading and going back all work. */

import { drawGraph } from "../graph/draw.js";
import { call } from "../site/api.js";
import { find, html } from "../site/dom.js";
import { filledIn, focusField, showFields } from "./fields.js";
import { caption, card, picture } from "./results.js";

/**
 * @typedef {object} Answer
 * @property {import("./results.js").Result[]} results
 * @property {import("./fields.js").Graph} graph
 * @property {number} exact
 * @property {number | null} next
 * @property {boolean} complete
 * @property {string[]} notices
 * @property {string[]} examples
 */

const PAGE = 24;
const PAUSE = 120; // Milliseconds after a key, before searching.
const RETRY = 2000;

const form = find("[role=search]");
const sentence = find("#sentence", HTMLInputElement);
const panel = find(".query");
const editor = find(".query details", HTMLDetailsElement);
const results = find(".results");
const dialog = find(".enlarged", HTMLDialogElement);
const [drawing, fields, count, notices, examples, pages, enlarged] = [
  "drawing", "fields", "count", "notices", "examples", "pages", "enlarged",
].map((part) => find(`[data-${part}]`));

let timer = 0;
let busy = false;
let stale = false;
// The form is left alone while it is the source of the query, so that typing in it is not disturbed.
let editing = false;

const asked = () => new URLSearchParams(location.search);

/** @param {Record<string, string>} query */
function typed(query) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const given = Object.entries(query).filter(([, value]) => value);
    history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
    refresh();
  }, PAUSE);
}

/** Show what the address asks for, with at most one request under way. */
async function refresh() {
  stale = true;
  if (busy) return;
  busy = true;
  results.setAttribute("aria-busy", "true");
  while (stale) {
    stale = false;
    try {
      const query = asked();
      query.set("limit", String(PAGE));
      /** @type {Answer} */
      const answer = await call("GET", `${form.dataset.endpoint}?${query}`);
      show(answer, query);
      if (!answer.complete) setTimeout(() => stale || busy || refresh(), RETRY);
    } catch (error) {
      for (const part of [results, count, pages, examples]) part.replaceChildren();
      notices.replaceChildren(html("p", { class: "note error" }, error instanceof Error ? error.message : String(error)));
    }
  }
  results.setAttribute("aria-busy", "false");
  busy = false;
}

/** @param {Answer} answer @param {URLSearchParams} query */
function show(answer, query) {
  const offset = Number(query.get("offset"));
  const { images } = form.dataset;
  showGraph(answer.graph);
  count.textContent = summary(answer, offset, query.has("like"));
  notices.replaceChildren(...answer.notices.map((text) => html("p", { class: "note" }, text)));
  examples.replaceChildren(
    ...(answer.examples.length ? [html("span", { class: "muted small" }, "Try")] : []),
    ...answer.examples.map((q) => link(q, new URLSearchParams({ q }))),
  );
  results.replaceChildren(
    ...answer.results.map((result) =>
      card(result, images, () => {
        enlarged.replaceChildren(picture(result, true), caption(result, images));
        dialog.showModal();
      }),
    ),
  );
  /** @param {string} text @param {number} start */
  const pageLink = (text, start) => {
    const target = new URLSearchParams(query);
    target.delete("limit");
    target.set("offset", String(start));
    return link(text, target);
  };
  pages.replaceChildren(
    offset ? pageLink("Previous", Math.max(0, offset - PAGE)) : html("span"),
    answer.next ? pageLink("Next", answer.next) : "",
  );
}

/** @param {import("./fields.js").Graph} graph */
function showGraph(graph) {
  panel.hidden = !graph.objects.length && !editing;
  drawGraph(drawing, graph, {
    onSelect({ kind, index }) {
      editor.open = true;
      focusField(fields, kind === "object" ? `Object ${index + 1}: name` : `Relation ${index + 1}: words`);
    },
  });
  if (editing) return;
  showFields(fields, graph, () => {
    editing = true;
    typed({ q: sentence.value, graph: JSON.stringify(filledIn(graph)) });
  });
}

/** @param {Answer} answer @param {number} offset @param {boolean} isLike */
function summary({ results: found, exact }, offset, isLike) {
  if (!found.length) return "";
  const exactly = exact === 1 ? "1 exact match" : `${exact ? exact.toLocaleString("en") : "No"} exact matches`;
  const rest = found.every((result) => result.exact) ? "." : exact ? ", then near ones." : ". These come closest.";
  const guessed = !exact && found.every((result) => result.source === "model");
  const opening = isLike ? "Images like the one you chose." : guessed ? "Found by a model, best first." : exactly + rest;
  return `${opening} Showing ${offset + 1} to ${offset + found.length}.`;
}

/** @param {string} text @param {URLSearchParams} query */
const link = (text, query) => html("a", { class: "button small", href: `?${query}`, "data-search": true }, text);

function arrive() {
  clearTimeout(timer);
  sentence.value = asked().get("q") ?? "";
  editing = false;
  refresh();
}

sentence.addEventListener("input", () => {
  editing = false;
  // The server reads less than this, and says so. A whole pasted book would not fit in an address.
  typed({ q: sentence.value.slice(0, 1000) });
});
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", (event) => {
  const target = event.target instanceof Element && event.target.closest("a[data-search]");
  if (!(target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  dialog.close();
  history.pushState(null, "", target.href);
  scrollTo(0, 0);
  arrive();
});
addEventListener("popstate", arrive);
arrive();
