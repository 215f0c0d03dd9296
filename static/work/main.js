/** The worker's page. It shows what the desk hands it, and passes on what the worker does. */

import { keyButton } from "../editor/buttons.js";
import { Editor } from "../editor/editor.js";
import { ApiError, call } from "../site/api.js";
import { find, html } from "../site/dom.js";
import { Checks } from "./checks.js";
import { messageOf } from "./connection.js";
import { Describer } from "./describe.js";
import { Desk, otherKind } from "./desk.js";
import { Shelf } from "./shelf.js";

/** @import { Kind, Shortage, Task } from "./types.js" */

const POLL_SECONDS = 20;
const TITLES = new Map([
	["closed", "No tasks at the moment"],
	["held", "Others hold the remaining tasks"],
	["waiting", "Waiting for new sentences"],
	["done", "You have done your share"],
	["finished", "Nothing left to do"],
]);

const area = find("#task");
const { slug, worker = "" } = area.dataset;
const api = `/api/v1/projects/${slug}`;
const [help, welcome, report] = ["#help", "#welcome", "#report"].map((id) => find(id, HTMLDialogElement));
const kindButtons = [...document.querySelectorAll("button[data-kind]")];
const crowd = document.querySelector("#worker-bar") && (await import("../crowd/worker.js"));
const shelf = new Shelf(worker);
const checks = new Checks(`/ws/projects/${slug}/describe`);
const desk = new Desk(api, shelf, {
	task: showTask,
	refresh(task, outdated) {
		if (outdated && !(pane instanceof Editor && pane.overlay.dragged)) showTask(task);
		else pane?.offer(task.boxes);
	},
	refusal: (message) => pane?.refuse(message),
	busy(busy) {
		area.inert = busy;
		if (!busy) pane?.focus();
	},
	receipt: async (receipt) => crowd?.showReceipt(receipt),
	nothing: showShortages,
	stopped: showStop,
});

/** @type {Editor | Describer | undefined} */
let pane;
/** @type {Kind} */
let kind = shelf.entries()[0]?.task.kind ?? (location.hash === "#ground" ? "ground" : "describe");
/** @type {number | undefined} */
let poll;
let labelsLoadedAt = -Infinity;

function clear() {
	clearInterval(poll);
	pane?.destroy();
	pane = undefined;
}

/** @param {Kind} shown */
function markKind(shown) {
	kind = shown;
	history.replaceState(null, "", `#${kind}`);
	for (const button of kindButtons) button.ariaPressed = String(button.getAttribute("data-kind") === kind);
}

/** @param {Task} task @param {HTMLImageElement} [picture] */
function showTask(task, picture) {
	clear();
	if (task.kind !== kind) markKind(task.kind);
	const actions = [
		keyButton("Report", "", () => report.showModal(), "quiet"),
		keyButton("Skip", "", () => desk.decline("skip"), "quiet"),
	];
	area.dataset.task = String(task.id);
	report.dataset.kind = kind;
	scrollTo(0, 0);
	if (task.kind === "describe") {
		const onSubmit = (/** @type {string} */ text) => desk.submit({ text });
		pane = new Describer(area, {
			task,
			picture,
			checks,
			actions,
			onSubmit,
			onChange: (content) => desk.sitting?.save(content),
		});
		return;
	}
	const editor = new Editor(area, {
		image: task.image,
		sentence: task.sentence ?? "",
		graph: task.suggestion,
		suggested: true,
		singulars: task.singulars,
		sketch: task.draft?.sketch,
		boxes: task.boxes,
		picture,
		actions,
		onChange: () => desk.sitting?.save({ sketch: editor.state.sketch }),
		onSubmit: (graph) => desk.submit({ graph }),
	});
	pane = editor;
	loadLabels();
}

/** Fill the lists from which label fields complete. */
async function loadLabels() {
	if (performance.now() < labelsLoadedAt + 300_000) return;
	labelsLoadedAt = performance.now();
	const labels = await call("GET", `${api}/completions`).catch(() => ({}));
	for (const list of document.querySelectorAll("datalist")) {
		const values = /** @type {string[]} */ (labels[list.dataset.labels ?? ""] ?? []);
		list.replaceChildren(...values.map((value) => html("option", { value })));
	}
}

/** @param {string} title @param {string[]} lines @param {HTMLElement} button */
function showNotice(title, lines, button) {
	clear();
	delete area.dataset.task;
	const words = html(
		"div",
		{ class: "stack tight", role: "status" },
		html("h2", {}, title),
		...lines.map((line) => html("p", {}, line)),
	);
	area.replaceChildren(html("div", { class: "idle" }, words, button));
}

/** @param {Shortage[]} shortages */
function showShortages(shortages) {
	const kinds = shortages.map((shortage) => shortage.kind);
	// Reasons that waiting can cure come first, so that a held task is never called finished.
	const order = [...TITLES.keys()];
	const [{ reason, message }] = shortages.toSorted((a, b) => order.indexOf(a.reason) - order.indexOf(b.reason));
	markKind(kinds[0]);
	const other = otherKind(kind);
	const allDone = kinds.length > 1 && reason === "finished";
	const button =
		kinds.length > 1
			? keyButton("Check again", "", () => desk.open(kinds), "")
			: keyButton(
					other === "ground" ? "Draw boxes instead" : "Describe photos instead",
					"",
					() => desk.open([other]),
					"primary",
				);
	showNotice(
		TITLES.get(reason) ?? "No tasks at the moment",
		[allDone ? "This project has no open tasks. Thank you for your work." : message],
		button,
	);
	// A task must not be taken for someone who is not looking.
	const again = () => document.hidden || desk.open(kinds);
	if (shortages.some(({ seconds }) => seconds)) poll = setInterval(again, 1000 * POLL_SECONDS);
	if (kinds.length > 1) crowd?.nothingLeft();
}

/** @param {unknown} error */
function showStop(error) {
	if (!(error instanceof ApiError)) reportError(error);
	else if (crowd?.followRefusal(error)) return;
	showNotice(
		"You can't go on just now",
		[messageOf(error)],
		keyButton("Try again", "", () => location.reload(), ""),
	);
}

function start() {
	return desk.open([kind, otherKind(kind)]);
}

async function practise() {
	const { runTutorial } = await import("./tutorial.js");
	clear();
	document.body.classList.add("practising");
	await runTutorial(area);
	document.body.classList.remove("practising");
	start();
}

for (const button of kindButtons) {
	button.addEventListener("click", () => desk.open([/** @type {Kind} */ (button.getAttribute("data-kind"))]));
}
find("#open-help").addEventListener("click", () => help.showModal());
addEventListener("keydown", (event) => {
	const typing = event.target instanceof Element && event.target.matches("input, textarea");
	if (event.key !== "F1" && (event.key !== "?" || typing)) return;
	event.preventDefault();
	if (help.open) help.close();
	else help.showModal();
});
for (const dialog of [help, welcome, report]) {
	dialog.addEventListener("close", () => {
		const choice = dialog.returnValue;
		const form = find("form", HTMLFormElement, dialog);
		dialog.returnValue = "";
		if (dialog === welcome) shelf.welcome();
		if (choice === "tutorial") practise();
		else if (dialog === welcome) start();
		else if (choice === "report") desk.decline("report", Object.fromEntries(new FormData(form)));
		else pane?.focus();
		form.reset();
	});
}
for (const name of ["pointermove", "pointerdown", "keydown", "input", "wheel"]) {
	addEventListener(name, () => desk.sitting?.stir(), { passive: true, capture: true });
}
document.addEventListener("visibilitychange", () => document.hidden && desk.sitting?.pause());
addEventListener("pagehide", () => desk.release());

markKind(kind);
if ("newcomer" in area.dataset && !shelf.welcomed) welcome.showModal();
else start();
