/** Draws each parser's graph of the text as it is typed. */

import { drawGraph } from "../graph/draw.js";
import { call } from "../site/api.js";
import { find } from "../site/dom.js";

const form = find("[data-parse]");
const text = find("#text", HTMLTextAreaElement);
const expand = find("#expand", HTMLInputElement);

/**
 * Keeps one parser's card in step with the text, with at most one request under way.
 * @param {HTMLElement} card
 */
function follow(card) {
  const [status, drawing, triples, version] = ["status", "drawing", "triples", "version"].map((part) =>
    find(`[data-${part}]`, HTMLElement, card),
  );
  const parser = card.dataset.parser;
  let busy = false;
  let stale = false;

  /** @param {string} message @param {boolean} failed */
  function say(message, failed) {
    status.textContent = message;
    status.className = failed ? "note error" : message ? "muted" : "visually-hidden";
  }

  async function show() {
    try {
      const body = { texts: [text.value], parser, expand: expand.checked };
      const answer = await call("POST", form.dataset.parse ?? "", body);
      const [result] = answer.results;
      drawGraph(drawing, result.graph);
      triples.textContent = result.triples.replaceAll(") , (", ")\n(");
      version.textContent = answer.parser;
      version.hidden = answer.parser === parser;
      say(result.graph.objects.length ? "" : "No objects yet.", false);
    } catch (error) {
      drawing.replaceChildren();
      triples.textContent = "";
      say(error instanceof Error ? error.message : String(error), true);
    }
  }

  return async () => {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      stale = false;
      await show();
    }
    busy = false;
  };
}

const updates = [...document.querySelectorAll("section")].map(follow);
const update = () => updates.forEach((updateCard) => updateCard());

form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
for (const button of form.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    text.value = button.textContent ?? "";
    update();
  });
}
update();
