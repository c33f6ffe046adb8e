import { store } from "../core/store.js";
import { fileName, rounded, titleOf } from "../core/formatting.js";

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Value} Value */

/**
 * @param {Path} path
 * @returns {string} Such as `layers[1].opacity`.
 */
export function pathString(path) {
  return path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("").slice(1);
}

/**
 * @param {string} key
 * @returns {Path}
 */
export function pathOf(key) {
  return (key.match(/\w+/g) ?? []).map((step) => (/^\d/.test(step) ? Number(step) : step));
}

/**
 * The layer that a path lies in, or the empty path for the project.
 * @param {Path} path
 * @returns {Path}
 */
export function layerOf(path) {
  let length = 0;
  while (path[length] === "layers" && length + 1 < path.length) length += 2;
  return path.slice(0, length);
}

/**
 * @param {Path} path
 * @returns {Value} As the file has it.
 */
export function written(path) {
  return path.reduce((value, step) => value?.[step], store.project.document);
}

/**
 * @param {Path} path
 * @returns {Value} With what the layer takes from its group's `defaults`.
 */
export function valueAt(path) {
  const layer = layerOf(path);
  const keys = { ...(layer.length > 2 && written(layer.slice(0, -2))?.defaults), ...written(layer) };
  return path.slice(layer.length).reduce((value, step) => value?.[step], keys);
}

/**
 * @param {Path} layer
 * @returns {import("../core/types.js").Span | undefined}
 */
export function spanOf(layer) {
  return store.project.spans[pathString(layer)];
}

/**
 * @param {Path} layer
 * @returns {boolean}
 */
export function isInSequence(layer) {
  return valueAt(layer.slice(0, -2)).type === "sequence";
}

/**
 * @param {Path} layer
 * @returns {number}
 */
export function placeOf(layer) {
  return Number(layer[layer.length - 1]);
}

/**
 * @param {Path} layer
 * @returns {string}
 */
export function nameOf(layer) {
  const keys = valueAt(layer);
  const text = keys.text === undefined ? undefined : [keys.text].flat().map((span) => span.text ?? span).join("");
  return plainText(keys.id ?? text ?? (keys.src && fileName(keys.src)) ?? "") || titleOf(keys.type ?? "layer");
}

/**
 * A number of frames as a time, near enough to count as exactly that frame.
 * @param {number} frames
 * @returns {number}
 */
export function seconds(frames) {
  return rounded(frames / store.project.fps, store.project.fps > 200 ? 5 : 3);
}

/**
 * What someone typed, as a project must write it. Only a declared variable keeps its meaning.
 * @param {string} text
 * @returns {string}
 */
export function projectText(text) {
  const declared = Object.keys(store.project.document.variables ?? {});
  const known = [...declared, ...repeatedNames(store.project.document.layers)];
  /** @param {string} [name] */
  const isVariable = (name) => known.some((root) => name === root || name?.startsWith(`${root}.`));
  return text.replace(/\{\{(?:([^{}]*)\}\})?/g, (found, name) => (isVariable(name?.trim()) ? found : `{{${found}`));
}

/**
 * @param {string} text
 * @returns {string}
 */
export function plainText(text) {
  return text.replaceAll("{{{{", "{{");
}

/**
 * @param {Value} layers
 * @returns {string[]} The variables that an `each` sets in them, at any depth.
 */
function repeatedNames(layers) {
  if (!Array.isArray(layers)) return [];
  return layers.flatMap((layer) => [
    ...(layer.each === undefined ? [] : [layer.as ?? "item", "index"]),
    ...repeatedNames(layer.layers),
  ]);
}
