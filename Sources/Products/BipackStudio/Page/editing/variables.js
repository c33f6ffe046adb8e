import { store } from "../core/store.js";

/** Between what someone reads or types, and a project's texts, in which `{{name}}` is a variable. */

/** @typedef {import("../core/types.js").Value} Value */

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
 * @param {Value} src
 * @returns {string} The file's name, with its variables filled in.
 */
export function fileOf(src) {
  const { variables = {} } = store.project.document;
  /** @param {string} name Such as `talk.file`. */
  const valueOf = (name) => name.trim().split(".").reduce((value, step) => value?.[step], variables);
  return String(src).replace(/\{\{\{\{|\{\{([^{}]*)\}\}/g, (whole, name) => (name ? valueOf(name) ?? whole : "{{"));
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
