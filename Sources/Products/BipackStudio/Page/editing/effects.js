import { set, store } from "../core/store.js";
import { pathOf, valueAt } from "./document.js";
import { edit } from "./edits.js";
import { copyingInherited } from "./values.js";

/** @typedef {import("../core/types.js").Change} Change */
/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Value} Value */

/**
 * The layer that a look or an effect goes on: the selected one, or else the lowest on show.
 * @returns {Path | null}
 */
export function effectTarget() {
  if (store.selection && valueAt(store.selection).type !== "audio") return store.selection;
  return store.frame.placements.map(({ path }) => pathOf(path)).find((layer) => valueAt(layer).type) ?? null;
}

/**
 * @param {Path} layer
 * @returns {Value[]}
 */
export function effectsOf(layer) {
  return valueAt([...layer, "effects"]) ?? [];
}

/**
 * @param {Path} layer
 * @param {Value} effect
 * @param {number} [place]
 * @returns {Change[]}
 */
export function adding(layer, effect, place = effectsOf(layer).length) {
  return [...copyingInherited([...layer, "effects"]), { path: [...layer, "effects", place], insert: effect }];
}

/**
 * @param {Path} layer
 * @param {number} place
 * @returns {Change[]}
 */
export function removing(layer, place) {
  const list = [...layer, "effects"];
  const isOnlyOwn = effectsOf(layer).length === 1 && !valueAt(layer.slice(0, -2)).defaults?.effects;
  return [...copyingInherited(list), { path: isOnlyOwn ? list : [...list, place] }];
}

/**
 * @param {Path} layer
 * @param {Value} effect
 * @param {number} [place]
 * @returns {Promise<boolean>}
 */
export function addEffect(layer, effect, place) {
  set("selection", layer);
  return edit(() => adding(layer, effect, place));
}
