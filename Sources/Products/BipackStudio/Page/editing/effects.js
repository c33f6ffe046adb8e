import { store } from "../core/store.js";
import { mainClips, nameOf, pathOf, showsAt, valueAt } from "./document.js";
import { selectedLayers } from "./selection.js";

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Value} Value */

export const CHROMA_KEY = "chromaKey";
export const MAGNIFY = "magnify";

/**
 * The layers that a look or an effect goes on: the selected ones, or else the lowest on show.
 * @returns {Path[]}
 */
export function effectTargets() {
  const selected = selectedLayers().filter((layer) => valueAt(layer).type !== "audio");
  if (selected.length > 0) return selected;
  const shown = [
    ...mainClips().filter((clip) => showsAt(clip)),
    ...store.frame.placements.map(({ path }) => pathOf(path)),
  ];
  return shown.filter((layer) => valueAt(layer).type).slice(0, 1);
}

/**
 * @param {Path[]} layers
 * @returns {string}
 */
export function targetsText(layers) {
  return `For ${layers.length === 1 ? nameOf(layers[0]) : `${layers.length} layers`}`;
}

/**
 * @param {Path} layer
 * @returns {Value[]}
 */
export function effectsOf(layer) {
  const effects = valueAt([...layer, "effects"]);
  return Array.isArray(effects) ? effects : [];
}

/**
 * @param {Path} layer
 * @param {string} type
 * @returns {Path | null} Of its first effect of that type.
 */
export function effectOf(layer, type) {
  const place = effectsOf(layer).findIndex((effect) => effect.type === type);
  return place < 0 ? null : [...layer, "effects", place];
}

/**
 * An effect goes last. A key goes first, since it must see the colours as they were filmed.
 * @param {Path} layer
 * @param {Value} effect
 * @returns {import("../core/types.js").Operation}
 */
export function adding(layer, effect) {
  const place = effect.type === CHROMA_KEY ? 0 : undefined;
  return { name: "insert", path: [...layer, "effects"], value: effect, place };
}
