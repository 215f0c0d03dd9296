/** The query's graph as a form: a row for each object and for each relation. */

import { html } from "../site/dom.js";

/**
 * @typedef {{name: string, attributes: string[], count: number | null}} Thing
 * @typedef {{subject: number, predicate: string, object: number}} Relation
 * @typedef {{objects: Thing[], relations: Relation[]}} Graph
 */

/**
 * The graph without its rows that are still blank, or anything else that a link need not carry.
 * @param {Graph} graph
 * @returns {Graph}
 */
export function filledIn({ objects, relations }) {
  const kept = objects.filter((thing) => thing.name.trim());
  return {
    objects: kept.map(({ name, attributes, count }) => ({ name, attributes, count })),
    relations: relations
      .map(({ subject, predicate, object }) => ({
        subject: kept.indexOf(objects[subject]),
        predicate,
        object: kept.indexOf(objects[object]),
      }))
      .filter(({ subject, predicate, object }) => predicate.trim() && subject >= 0 && object >= 0),
  };
}

/**
 * Fill an element with the form. It edits the graph in place.
 * @param {HTMLElement} host @param {Graph} graph @param {() => void} onChange
 * @param {string} [focus] The label of the control to go to.
 */
export function showFields(host, graph, onChange, focus) {
  const { objects, relations } = graph;

  /** @param {string} label @param {string} text @param {() => string} act Gives the label of the control to go to. */
  function button(label, text, act) {
    const element = html("button", { type: "button", class: "small", "aria-label": label, title: label }, text);
    element.addEventListener("click", () => {
      showFields(host, graph, onChange, act());
      onChange();
    });
    return element;
  }

  /** @param {string} label @param {import("../site/dom.js").Attributes} attributes @param {(value: string) => void} store */
  function input(label, attributes, store) {
    const element = html("input", { "aria-label": label, autocapitalize: "none", ...attributes });
    element.addEventListener("input", () => {
      store(element.value);
      onChange();
    });
    return element;
  }

  /** @param {number} index */
  function nameOf(index) {
    const { name } = objects[index];
    return name && objects.filter((thing) => thing.name === name).length === 1 ? name : `${name} (${index + 1})`;
  }

  /** @param {Relation} relation @param {"subject" | "object"} end @param {number} number */
  function choice(relation, end, number) {
    const options = objects.map((_, index) => html("option", { selected: index === relation[end] }, nameOf(index)));
    const element = html("select", { "aria-label": `Relation ${number}: ${end}` }, ...options);
    element.addEventListener("change", () => {
      relation[end] = element.selectedIndex;
      onChange();
    });
    return element;
  }

  /** @param {number} index */
  function removeObject(index) {
    objects.splice(index, 1);
    graph.relations = relations.filter(({ subject, object }) => subject !== index && object !== index);
    for (const relation of graph.relations) {
      if (relation.subject > index) relation.subject -= 1;
      if (relation.object > index) relation.object -= 1;
    }
    return "Add an object";
  }

  /** @param {Thing} thing @param {number} index */
  function objectRow(thing, index) {
    const label = `Object ${index + 1}`;
    return html(
      "div",
      { class: `fact object-${index % 10}` },
      input(`${label}: how many`, { type: "number", min: 1, max: 20, value: thing.count, placeholder: "2+" }, (value) => {
        thing.count = value ? Math.min(20, Math.max(1, Math.round(Number(value)))) : null;
      }),
      input(`${label}: attributes`, { value: thing.attributes.join(", "), placeholder: "attributes" }, (value) => {
        thing.attributes = value.split(",").filter((word) => word.trim());
      }),
      input(`${label}: name`, { class: "noun", value: thing.name, placeholder: "name" }, (value) => {
        thing.name = value;
        for (const select of host.querySelectorAll("select")) select.options[index].text = nameOf(index);
      }),
      button(`Remove object ${index + 1}`, "✕", () => removeObject(index)),
    );
  }

  /** @param {Relation} relation @param {number} index */
  function relationRow(relation, index) {
    const number = index + 1;
    return html(
      "div",
      { class: "fact" },
      choice(relation, "subject", number),
      input(`Relation ${number}: words`, { value: relation.predicate, placeholder: "relation" }, (value) => {
        relation.predicate = value;
      }),
      choice(relation, "object", number),
      button(`Reverse relation ${number}`, "⇄", () => {
        [relation.subject, relation.object] = [relation.object, relation.subject];
        return `Reverse relation ${number}`;
      }),
      button(`Remove relation ${number}`, "✕", () => {
        relations.splice(index, 1);
        return "Add a relation";
      }),
    );
  }

  const addObject = button("Add an object", "Add an object", () => {
    return `Object ${objects.push({ name: "", attributes: [], count: 1 })}: name`;
  });
  const addRelation = button("Add a relation", "Add a relation", () => {
    return `Relation ${relations.push({ subject: 0, predicate: "", object: objects.length - 1 })}: words`;
  });
  addRelation.disabled = objects.length < 2;
  host.replaceChildren(
    ...objects.map(objectRow),
    ...relations.map(relationRow),
    html("div", { class: "row" }, addObject, addRelation),
  );
  if (focus) focusField(host, focus);
}

/** @param {HTMLElement} host @param {string} label */
export function focusField(host, label) {
  const control = host.querySelector(`[aria-label="${label}"]`);
  if (control instanceof HTMLElement) control.focus();
}
