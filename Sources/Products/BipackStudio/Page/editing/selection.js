import { set, store, update } from "../core/store.js";
import { layerOf, pathString, spanOf } from "./document.js";

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Project} Project */

/** Counts what the user has selected, so that the answer to an earlier edit does not undo a later choice. */
export const choices = { count: 0 };

/** @param {Path[]} paths */
export function select(paths) {
  choices.count++;
  set("keyframe", null);
  if (JSON.stringify(paths) !== JSON.stringify(store.selection)) update({ selection: paths, handles: "place" });
}

/**
 * Adds a layer to the selection, or takes it out.
 * @param {Path} layer
 */
export function toggleSelected(layer) {
  const others = selectedLayers().filter((other) => pathString(other) !== pathString(layer));
  select(isSelected(layer) ? others : [...others, layer]);
}

/**
 * @param {Path} path
 * @returns {boolean}
 */
export function isSelected(path) {
  const key = pathString(path);
  return store.selection.some((other) => pathString(other) === key);
}

/** @returns {Path[]} */
export function selectedLayers() {
  return selectedTransition() ? [] : store.selection;
}

/** @returns {Path | null} Null unless exactly one is selected. */
export function selectedLayer() {
  const layers = selectedLayers();
  return layers.length === 1 ? layers[0] : null;
}

/** @returns {Path | null} */
export function selectedTransition() {
  const [first] = store.selection;
  return first && first.length > layerOf(first).length ? first : null;
}

/**
 * A report comes by the stream and as the answer to an edit, in either order.
 * @param {Project} project
 * @param {Path[]} [made] What the edit would have selected.
 */
export function receiveProject(project, made) {
  const isNew = project.serial > store.project.serial;
  if (isNew && project.name !== store.project.name) update({ project, selection: onlyLayerOf(project), marks: {} });
  else if (isNew) update({ project, selection: (made ?? store.selection).filter((path) => isIn(project, path)) });
  if (made) set("selection", made.filter((path) => isIn(store.project, path)));
  const transition = selectedTransition();
  if (transition && !spanOf(layerOf(transition))?.overlap) set("selection", []);
}

/**
 * @param {Project} project
 * @returns {Path[]} What is selected when it opens.
 */
function onlyLayerOf({ document: { layers } }) {
  return layers.length === 1 && !layers[0].layers ? [["layers", 0]] : [];
}

/**
 * @param {Project} project
 * @param {Path} path
 * @returns {boolean}
 */
function isIn(project, path) {
  return layerOf(path).reduce((value, step) => value?.[step], project.document) !== undefined;
}
