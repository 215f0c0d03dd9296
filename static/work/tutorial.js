/** A minute of practice at both passes, on a drawing. Nothing is sent to the server. */

import { iou } from "../editor/boxes.js";
import { keyButton } from "../editor/buttons.js";
import { Editor } from "../editor/editor.js";
import { find } from "../site/dom.js";
import { Describer } from "./describe.js";

/** @import { Box, Graph } from "../editor/types.js" */

const IMAGE = { url: new URL("practice.svg", import.meta.url).href, width: 800, height: 500 };
const SENTENCE = "A red ball under a tree, near a dog";
/** @type {Graph} */
const SUGGESTION = {
	objects: [
		{ name: "ball", attributes: ["red"], span: [6, 10] },
		{ name: "tree", span: [19, 23] },
		{ name: "dog", span: [32, 35] },
	],
	relations: [
		{ subject: 1, predicate: "under", object: 0 },
		{ subject: 0, predicate: "near", object: 2 },
	],
};

/** A step in which one object gets its box. @param {string} name @param {Box} target @param {string} advice */
const boxing = (name, target, advice) => (/** @type {Graph} */ graph) => {
	const box = graph.objects.find((object) => object.name === name)?.box;
	if (!box) return advice;
	return (
		iou(box, target) < 0.6 && `A box should hug the whole ${name}. Undo with Ctrl+Z or the arrow below, and try again.`
	);
};

/** Each gives its advice until it has been done. @type {((graph: Graph) => string | false)[]} */
const STEPS = [
	boxing(
		"ball",
		[380, 360, 80, 80],
		"In the other kind of task you box what a sentence mentions. Drag a box around the ball.",
	),
	boxing("tree", [130, 50, 350, 380], "The next object is already picked. Box the whole tree. Boxes can overlap."),
	({ objects }) =>
		objects.some(({ name, absent }) => name === "dog" && !absent) && "There is no dog. Choose “Not in the picture”.",
	({ objects, relations }) =>
		relations.some(({ subject, predicate }) => objects[subject].name === "tree" && predicate === "under") &&
		"Suggestions can be wrong: “tree under ball” is backwards. Find it under Relations, and reverse it with ⇄.",
];

/** Resolves when the tutorial is finished or skipped. @param {HTMLElement} parent @returns {Promise<void>} */
export function runTutorial(parent) {
	const coach = find("#coach");
	/** @param {number} step @param {string} advice */
	function say(step, advice) {
		find("b", HTMLElement, coach).textContent = `Practice ${step} of ${STEPS.length + 2}`;
		find("span", HTMLElement, coach).textContent = advice;
		coach.hidden = false;
	}
	return new Promise((resolve) => {
		const actions = [keyButton("Skip the tutorial", "", finish, "quiet")];
		say(1, "In one kind of task you describe a photo. Write a short sentence that says something new, then submit it.");
		const task = { id: 0, image: IMAGE, earlier: ["A red ball under a tree"], boxes: [], draft: null };
		/** @type {{destroy: () => void}} */
		let pane = new Describer(parent, { task, actions, onSubmit: ground });

		function ground() {
			pane.destroy();
			const editor = new Editor(parent, {
				image: IMAGE,
				sentence: SENTENCE,
				graph: SUGGESTION,
				actions,
				onChange: advise,
				onSubmit: finish,
			});
			function advise() {
				const advice = [
					...STEPS.map((step) => step(editor.graph())),
					"That is all there is to it. Submit, and the real tasks begin.",
				];
				const step = advice.findIndex(Boolean);
				say(step + 2, String(advice[step]));
			}
			pane = editor;
			advise();
		}

		function finish() {
			pane.destroy();
			coach.hidden = true;
			resolve();
		}
	});
}
