/** A worker's scene tasks: compose one, compare two, or rate one. */

import { showReceipt } from "../crowd/worker.js";
import { ApiError, call } from "../site/api.js";
import { find } from "../site/dom.js";
import { painted, report, Stage } from "./stage.js";

/** @typedef {{id: number, kind: "compose" | "compare" | "rate", story: string, scenes: import("./stage.js").Piece[][]}} Task */

const INSTRUCTIONS = {
  compose: "Make a picture of this story",
  compare: "Which picture fits the story better?",
  rate: "How well does the picture fit the story?",
};
const view = find("#task");
const api = view.dataset.api;
/** @type {Task | null} */
let task = null;
let busy = false;

// An unfinished scene is kept on this device, so that it survives a closed tab or an expired login.
const draftKey = () => `scene-${view.dataset.since}-${task?.id}`;
const stage = new Stage({ onError: report, onEdit: (pieces) => localStorage.setItem(draftKey(), JSON.stringify(pieces)) });

async function next() {
  /** @type {Task | null} */
  const given = await call("POST", `${api}/next`, {});
  find("#shown").replaceChildren(...(await Promise.all(given?.scenes.map(painted) ?? [])));
  task = given;
  view.hidden = !task;
  find("#idle").hidden = Boolean(task);
  find("#instruction").textContent = task ? INSTRUCTIONS[task.kind] : "Scene tasks";
  if (!task) return;
  find("#told").textContent = task.story;
  for (const part of view.querySelectorAll("[data-kind]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-kind") !== task.kind);
  }
  if (task.kind === "compose") await stage.show(JSON.parse(localStorage.getItem(draftKey()) ?? "[]"));
  find("#instruction").focus();
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  if (busy) return;
  busy = true;
  try {
    await work();
    report();
  } catch (error) {
    const explanation = error instanceof ApiError && error.headers.get("Sceneloom-Location");
    if (explanation) location.assign(explanation);
    else report(error);
  }
  busy = false;
}

/** @param {"submit" | "skip"} action @param {object} answer */
function finish(action, answer) {
  return attempt(async () => {
    const receipt = await call("POST", `${api}/tasks/${task?.id}/${action}`, answer);
    localStorage.removeItem(draftKey());
    await showReceipt(receipt ?? {});
    await next();
  });
}

find("#submit").addEventListener("click", async () => finish("submit", { pieces: await stage.pieces() }));
find("#skip").addEventListener("click", () => finish("skip", {}));
for (const button of view.querySelectorAll("button")) {
  const { choice, rating } = button.dataset;
  if (choice || rating) button.addEventListener("click", () => finish("submit", choice ? { choice } : { rating: Number(rating) }));
}
addEventListener("keydown", (event) => {
  if (!/^[1-5]$/.test(event.key) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = view.querySelector(`[data-kind="${task?.kind}"] [aria-keyshortcuts="${event.key}"]`);
  if (button instanceof HTMLElement) button.click();
});
attempt(next);
