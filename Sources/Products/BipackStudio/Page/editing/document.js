import { store } from "../core/store.js";
import { fileName, titleOf } from "../core/formatting.js";
import { plainText } from "./variables.js";

/** Reading the project as the server has reported it. */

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
 * @param {Path} layer
 * @returns {Path}
 */
export function parentOf(layer) {
  return layer.slice(0, -2);
}

/**
 * @param {Path} layer
 * @returns {number}
 */
export function placeOf(layer) {
  return Number(layer[layer.length - 1]);
}

/**
 * @param {Path} clip Of a sequence, or the main track's only clip, which is at place 0 once that is a sequence.
 * @returns {number}
 */
export function placeOnTrack(clip) {
  return clip.length > 2 ? placeOf(clip) : 0;
}

/**
 * @param {Path} parent
 * @returns {Path[]}
 */
export function layersIn(parent) {
  const layers = written([...parent, "layers"]);
  return Array.isArray(layers) ? layers.map((_, place) => [...parent, "layers", place]) : [];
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
  const defaults = layer.length > 2 && written(parentOf(layer))?.defaults;
  const keys = defaults ? { ...defaults, ...written(layer) } : written(layer) ?? {};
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
 * @param {number} [frame]
 * @returns {boolean}
 */
export function showsAt(layer, frame = store.playhead) {
  const span = spanOf(layer);
  return !!span && span.start <= frame && frame < span.end;
}

/**
 * @param {Path} layer
 * @returns {boolean} Whether it closes up with its neighbours: in a sequence, or as the main track's only clip.
 */
export function isOnTrack(layer) {
  const { type } = valueAt(layer);
  const isMainTrack = layer.length === 2 && layer[1] === store.project.mainTrack;
  return valueAt(parentOf(layer)).type === "sequence" || (isMainTrack && type !== "sequence");
}

/** @returns {Path[]} In the order of playing. */
export function mainClips() {
  const { mainTrack } = store.project;
  if (mainTrack === null) return [];
  const track = ["layers", mainTrack];
  return valueAt(track).type === "sequence" ? layersIn(track).filter(spanOf) : [track];
}

/**
 * @param {Path[]} clips Of one sequence.
 * @param {number} frame
 * @returns {Path | undefined} The clip that something put in at the nearest cut comes before. None at the end.
 */
export function clipAfterInsertion(clips, frame) {
  return clips.find((clip, place) => {
    const span = spanOf(clip);
    const next = clips[place + 1] && spanOf(clips[place + 1]);
    return span && frame < (cutOf(span) + (next?.overlap ? cutOf(next) : span.end)) / 2;
  });
}

/**
 * @param {import("../core/types.js").Span} span
 * @returns {number} Where a clip takes over from the one before: its start, or the middle of its transition.
 */
export function cutOf({ start, overlap = 0 }) {
  return start + Math.floor(overlap / 2);
}

/**
 * @param {Path[]} clips Of one track.
 * @param {number} frame
 * @returns {Path | undefined} The clip after the nearest cut between two of them.
 */
export function clipAfterNearestCut(clips, frame) {
  const distance = (/** @type {Path} */ clip) => {
    const span = spanOf(clip);
    return span ? Math.abs(cutOf(span) - frame) : Infinity;
  };
  return clips.slice(1).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * @param {Path} layer
 * @returns {string}
 */
export function nameOf(layer) {
  const keys = valueAt(layer);
  if (keys.type === "sequence" && pathString(layer) === `layers[${store.project.mainTrack}]`) return "Main track";
  const text = keys.text === undefined ? undefined : [keys.text].flat().map((span) => span.text ?? span).join("");
  const given = plainText(String(keys.id ?? text ?? (keys.src && fileName(keys.src)) ?? ""));
  const kind = keys.stroke?.arrow ? "arrow" : keys.shape ?? (keys.type === "adjustment" && keys.effects?.[0]?.type);
  return given.split("\n")[0] || titleOf(kind || keys.type || "layer");
}
