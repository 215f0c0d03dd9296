/** The paid crowd's part of a work page: earnings, qualification feedback, and leaving for the worker's own page. */

import { html, svg } from "../site/dom.js";

/**
 * @typedef {{name: string, attributes: string[], box?: number[]}} Thing
 * @typedef {{objects: Thing[], relations: {subject: number, predicate: string, object: number}[]}} Graph
 * @typedef {{passed: boolean, advice: string[], expected: Graph, given: Graph, image: {preview_url: string, width: number, height: number}}} Feedback
 * @typedef {{earned?: string, tasks_left?: number, feedback?: Feedback}} Receipt
 */

const bar = document.querySelector("a#worker-bar");

/**
 * Go to the page that explains a 403, if it names one.
 * @param {{headers: Headers}} response
 */
export function followRefusal(response) {
  const page = response.headers.get("Sceneloom-Location");
  if (page) location.assign(page);
  return Boolean(page);
}

/** Someone from a marketplace needs their completion code even so. */
export function nothingLeft() {
  if (bar instanceof HTMLAnchorElement && bar.hasAttribute("data-study")) location.assign(bar.href);
}

/** Resolves when the worker has read any feedback. @param {Receipt} receipt */
export async function showReceipt({ earned, tasks_left, feedback }) {
  if (earned) bar?.querySelector("[data-earned]")?.replaceChildren(earned.replace(/(\.\d\d\d*?)0+$/, "$1"));
  if (tasks_left !== undefined) bar?.querySelector("[data-tasks-left]")?.replaceChildren(String(tasks_left));
  if (feedback) await showFeedback(feedback);
}

/** @param {Feedback} feedback */
function showFeedback(feedback) {
  const dialog = html(
    "dialog",
    { class: "feedback", "aria-labelledby": "feedback-title" },
    html(
      "form",
      { method: "dialog", class: "stack" },
      html(
        "div",
        { class: "row spread" },
        html("h2", { id: "feedback-title" }, feedback.passed ? "That is right" : "Not quite"),
        html("button", { class: "primary" }, "Continue"),
      ),
      html("p", { class: "muted small" }, "This was a qualification task."),
      ...feedback.advice.map((text) => html("p", {}, text)),
      html("div", { class: "columns" }, figure("Yours", feedback.given, feedback), figure("Ours", feedback.expected, feedback)),
    ),
  );
  // The page's own shortcuts must not act behind the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}

/** @param {string} title @param {Graph} graph @param {Feedback} photo */
function figure(title, { objects, relations }, { image: { preview_url, width, height } }) {
  /** @param {number} index @param {string[]} attributes */
  const chip = (index, attributes = []) =>
    html("span", { class: `chip object-${index % 10}` }, [...attributes, objects[index].name].join(" "));
  const boxes = objects.flatMap(({ box }, index) =>
    box ? [svg("rect", { class: `box object-${index % 10}`, x: box[0], y: box[1], width: box[2], height: box[3] })] : [],
  );
  const frame = { class: "overlay", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title}: the boxes` };
  return html(
    "section",
    { class: "stack tight" },
    html("h3", {}, title),
    svg("svg", frame, svg("image", { href: preview_url, width, height }), ...boxes),
    html("p", { class: "row" }, ...objects.map((thing, index) => chip(index, thing.attributes))),
    ...relations.map((link) => html("p", {}, chip(link.subject), ` ${link.predicate} `, chip(link.object))),
  );
}
