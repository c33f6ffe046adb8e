import { store } from "../core/store.js";
import { layerOf, parentOf, pathOf, pathString, valueAt } from "./document.js";

/** Reading and setting a value that may be animated. */

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Value} Value */

/**
 * @param {Path} path
 * @param {Value} value Undefined leaves it to its default.
 * @param {number} [frame] Where an animated value gets its keyframe.
 * @returns {import("../core/types.js").Operation}
 */
export function setting(path, value, frame = store.playhead) {
  return { name: "set", path, value, frame };
}

/**
 * @param {Path} path
 * @param {boolean} isOn
 * @param {boolean} [usual] The key's default.
 * @returns {boolean | undefined} What to set. The default is left out, unless that would let the group's `defaults` in.
 */
export function flagValue(path, isOn, usual = false) {
  const layer = layerOf(path);
  const [name, ...rest] = path.slice(layer.length);
  const isInherited = rest.length === 0 && valueAt([...parentOf(layer), "defaults", name]) !== undefined;
  return isOn === usual && !isInherited ? undefined : isOn;
}

/**
 * @param {Path} path
 * @returns {number[]} The frames of its keyframes; none if it is not animated.
 */
export function keyframesOf(path) {
  return store.project.keyframes[pathString(path)] ?? [];
}

/** @returns {Map<string, string[]>} The paths of each layer's animated values, by the layer's. */
export function animationsByLayer() {
  const animations = new Map();
  for (const key of Object.keys(store.project.keyframes)) {
    const layer = pathString(layerOf(pathOf(key)));
    animations.set(layer, [...animations.get(layer) ?? [], key]);
  }
  return animations;
}

/**
 * @param {Path} path Of an animated value.
 * @param {number} frame
 * @returns {Value} How it leaves its keyframe there. Undefined if it has none.
 */
export function easingAt(path, frame) {
  const place = keyframesOf(path).lastIndexOf(frame);
  // The parts of a value that is animated as a whole, such as a crop, have that one's keyframes.
  const animation = path.map((_, at) => valueAt(path.slice(0, at + 1))).find(isAnimation);
  return place < 0 ? undefined : (animation?.keyframes?.[place] ?? animation)?.easing ?? "linear";
}

/**
 * @param {Value} value
 * @returns {boolean}
 */
export function isAnimation(value) {
  return value?.keyframes !== undefined || (value?.from !== undefined && value.to !== undefined);
}

/**
 * @param {Path} path
 * @returns {Value} As it is in the frame on show; undefined if the project leaves it out.
 */
export function shownValue(path) {
  const layer = layerOf(path);
  const outer = path.length > layer.length + 1 ? shownValue(path.slice(0, -1)) : valueAt(layer);
  const value = outer instanceof Object ? outer[path[path.length - 1]] : undefined;
  return isAnimation(value) ? filledIn(value.from ?? value.keyframes[0].value, path) : value;
}

/**
 * @param {Value} sample One keyframe's value, which tells the parts that it has.
 * @param {Path} path
 * @returns {Value}
 */
function filledIn(sample, path) {
  const known = store.frame.values[pathString(path)];
  if (known !== undefined || !(sample instanceof Object)) return known ?? sample;
  if (Array.isArray(sample)) return sample.map((item, place) => filledIn(item, [...path, place]));
  return Object.fromEntries(Object.entries(sample).map(([key, item]) => [key, filledIn(item, [...path, key])]));
}
