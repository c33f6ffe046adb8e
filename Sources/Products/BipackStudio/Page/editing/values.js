import { store } from "../core/store.js";
import { pathString, layerOf, seconds, spanOf, valueAt, written } from "./document.js";

/** Reading and setting a value that may be animated. */

/** @typedef {import("../core/types.js").Change} Change */
/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Value} Value */

/**
 * @param {Path} path
 * @returns {number[]} The frames of its keyframes; none if it is not animated.
 */
export function keyframesOf(path) {
  // The parts of a crop that is animated as a whole have keyframes, but no place of their own in the project.
  return valueAt(path) === undefined ? [] : store.project.keyframes[pathString(path)] ?? [];
}

/**
 * @param {Path} path
 * @returns {Value} As it is in the frame on show; undefined if the project leaves it out.
 */
export function shownValue(path) {
  const value = valueAt(path);
  // Of a fade that an edit has cut into.
  if (value?.skip !== undefined) return value.duration;
  if (!value?.keyframes && value?.from === undefined) return value;
  return store.frame.values[pathString(path)] ?? value.from ?? value.keyframes[0].value;
}

/**
 * Sets a value. An animated one gets it as a keyframe at the playhead.
 * @param {Path} path
 * @param {Value} value Undefined leaves it to its default.
 * @returns {Change[]}
 */
export function setting(path, value) {
  if (value === undefined || keyframesOf(path).length === 0) return [...copyingInherited(path), { path, set: value }];
  const { changes, place, isThere } = keyframeAtPlayhead(path);
  const keyframe = [...path, "keyframes", place];
  if (isThere) return [...changes, { path: [...keyframe, "value"], set: value }];
  return [...changes, { path: keyframe, insert: { time: layerTime(path, store.playhead), value } }];
}

/**
 * Adds a keyframe at the playhead, or removes the one that is there.
 * @param {Path} path
 * @param {Value} value What it is just now.
 * @returns {Change[]}
 */
export function togglingKeyframe(path, value) {
  const count = keyframesOf(path).length;
  if (count === 0) return setting(path, { keyframes: [{ time: layerTime(path, store.playhead), value }] });
  const { changes, place, isThere } = keyframeAtPlayhead(path);
  if (!isThere) return setting(path, value);
  return [...changes, count === 1 ? { path, set: value } : { path: [...path, "keyframes", place] }];
}

/**
 * Sets how a value leaves the keyframe at the playhead.
 * @param {Path} path
 * @param {string | undefined} easing
 * @returns {Change[]}
 */
export function easingChanges(path, easing) {
  const { changes, place } = keyframeAtPlayhead(path);
  return [...changes, { path: [...path, "keyframes", place, "easing"], set: easing }];
}

/**
 * Gives a layer its own copy of a key that it takes from its group, so that something inside it can change.
 * @param {Path} path
 * @returns {Change[]}
 */
export function copyingInherited(path) {
  const key = path.slice(0, layerOf(path).length + 1);
  return written(key) === undefined && valueAt(key) !== undefined ? [{ path: key, set: valueAt(key) }] : [];
}

/**
 * @param {Path} path
 * @returns {{changes: Change[], place: number, isThere: boolean}} The changes turn `from` and `to` into keyframes.
 */
function keyframeAtPlayhead(path) {
  const frames = keyframesOf(path);
  const place = frames.filter((frame) => frame < store.playhead).length;
  const { keyframes, from, to, easing, repeat } = valueAt(path);
  const changes = copyingInherited(path);
  if (!keyframes) {
    const [start, end] = frames.map((frame) => layerTime(path, frame));
    const pair = [{ time: start, value: from, easing }, { time: end, value: to }];
    changes.push({ path, set: { keyframes: pair, repeat } });
  }
  return { changes, place, isThere: frames[place] === store.playhead };
}

/**
 * @param {Path} path
 * @param {number} frame
 * @returns {number}
 */
function layerTime(path, frame) {
  const start = spanOf(layerOf(path))?.origin ?? 0;
  if (frame < start) throw new Error("This value is animated. Move the playhead into the layer to change it.");
  return seconds(frame - start);
}
