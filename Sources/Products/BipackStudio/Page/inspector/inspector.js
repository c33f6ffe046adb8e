import { byId, element, fill } from "../core/dom.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { pathString, nameOf, spanOf, valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { effectsOf, removing } from "../editing/effects.js";
import { copyingInherited } from "../editing/values.js";
import { CONTROLS } from "./controls.js";
import { contentSections, generalSections, matteParameters, projectParameters } from "./fields.js";
import { keyingButtons } from "./keying.js";
import { rows } from "./row.js";

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("./row.js").Part} Part */

const heading = element("h2");
const panel = element("div", { class: "panel" });
/** @type {Map<string, boolean>} Whether the user has left a section open. */
const opened = new Map();

export function mountInspector() {
  /** @type {Part[]} */
  let parts = [];
  let builtFor = "";
  fill(byId("inspector"), heading, panel);
  watch(["project", "selection", "frame", "playhead", "effects", "transport"], () => {
    const layer = store.selection;
    // Rebuilding would replace a control that the user is holding, so it is done only when the set of controls changes.
    const structure = JSON.stringify([store.effects.length, layer && structureOf(layer)]);
    if (structure !== builtFor) {
      builtFor = structure;
      parts = layer ? layerParts(layer) : [section("Canvas", [sizeRow(), ...rows([], projectParameters())])];
      fill(panel, ...parts.map(({ node }) => node));
    }
    const kind = layer ? valueAt(layer).type : "project";
    fill(heading, icon(kind), element("span", {}, layer ? nameOf(layer) : "Project"));
    for (const part of parts) part.refresh();
  });
}

/**
 * @param {Path} layer
 * @returns {unknown[]}
 */
function structureOf(layer) {
  const { type, matte, end } = valueAt(layer);
  const effects = effectsOf(layer).map((effect) => effect.type);
  return [pathString(layer), type, !matte, !matte?.layer, end === undefined, spanOf(layer)?.hasSound, effects];
}

/**
 * @param {Path} layer
 * @returns {Part[]}
 */
function layerParts(layer) {
  const keys = valueAt(layer);
  const ofLayer = (/** @type {import("./fields.js").Section} */ { title, parameters, isFolded }) => (
    section(title, rows(layer, parameters), [], isFolded)
  );
  const matte = matteParameters(keys.type, keys.matte?.layer !== undefined);
  const removeMatte = tool("close", "Remove matte", () => edit(() => [{ path: [...layer, "matte"] }]));
  return [
    ...(["video", "image"].includes(keys.type) ? [{ node: keyingButtons(layer), refresh() {} }] : []),
    ...contentSections(keys.type).map(ofLayer),
    ...(keys.matte ? [section("Matte", rows(layer, matte), [removeMatte])] : []),
    ...effectsOf(layer).map((effect, place) => effectSection(layer, place, effect.type)),
    ...generalSections(keys, spanOf(layer)?.hasSound ?? false).map(ofLayer),
  ];
}

/**
 * @param {Path} layer
 * @param {number} place
 * @param {string} type
 * @returns {Part}
 */
function effectSection(layer, place, type) {
  const path = [...layer, "effects", place];
  const name = titleOf(type).toLowerCase();
  const moveUp = () => edit(() => [...copyingInherited(path), { path, moveTo: place - 1 }]);
  const raise = tool("up", `Apply ${name} earlier`, moveUp);
  const remove = tool("close", `Remove ${name}`, () => edit(() => removing(layer, place)));
  const parameters = store.effects.find((effect) => effect.name === type)?.parameters ?? [];
  const made = section(titleOf(type), rows(path, parameters), place > 0 ? [raise, remove] : [remove]);
  made.node.classList.add("effect");
  return made;
}

/**
 * Width and height are given together or not at all.
 * @returns {Part}
 */
function sizeRow() {
  const write = (/** @type {number[]} */ [width, height]) => (
    edit(() => [{ path: ["width"], set: width }, { path: ["height"], set: height }])
  );
  const parameter = { name: "size", type: "point", default: null, summary: "In pixels." };
  const control = CONTROLS.point({ parameter, path: [], label: "Size", read: () => store.project.size, write });
  const node = element(
    "div", { class: "row" },
    element("div", { class: "name" }, "Size"), element("div", { class: "control" }, ...control.nodes),
  );
  return { node, refresh: () => control.show(store.project.size, store.project.document.width !== undefined) };
}

/**
 * @param {string} title
 * @param {Part[]} parts
 * @param {HTMLElement[]} [tools]
 * @param {boolean} [isFolded] How it starts.
 * @returns {Part}
 */
function section(title, parts, tools = [], isFolded = false) {
  const summary = element("summary", {}, icon("forward"), element("span", {}, title), ...tools);
  const node = element("details", { "aria-label": title }, summary, ...parts.map((part) => part.node));
  node.open = opened.get(title) ?? !isFolded;
  node.addEventListener("toggle", () => opened.set(title, node.open));
  return { node, refresh: () => parts.forEach((part) => part.refresh()) };
}
