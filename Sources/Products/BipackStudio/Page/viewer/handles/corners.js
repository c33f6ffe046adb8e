import { pathOf, valueAt } from "../../editing/document.js";
import { setting, shownValue } from "../../editing/values.js";
import { along, minus, pairLike, plus, pointIn } from "../geometry.js";
import { titleOf } from "../../core/formatting.js";

/** @typedef {import("../../core/types.js").Point} Point */

const NAMES = ["topLeft", "topRight", "bottomRight", "bottomLeft"];

/**
 * The handles that map a picture onto four points. A layer that has none gets them where its corners are.
 * @param {import("../../core/types.js").Placement} placement
 * @returns {import("./types.js").Handles}
 */
export function cornerHandles({ path, corners, canvas, origin, axes }) {
  const key = [...pathOf(path), "corners"];
  const pairs = NAMES.map((name) => shownValue([...key, name]));
  const points = pairs.map((pair, at) => (pair ? pointIn(pair, canvas) : along(minus(corners[at], origin), axes)));
  const hasCorners = valueAt(key) !== undefined;
  /** @type {(moved: string[]) => (start: Point) => import("./types.js").Follower} */
  const shifting = (moved) => (start) => (pointer) => {
    const shift = along(minus(pointer, start), axes);
    const values = NAMES.map((name, at) => (
      [name, pairLike(moved.includes(name) ? plus(points[at], shift) : points[at], canvas, pairs[at])]
    ));
    if (!hasCorners) return [setting(key, Object.fromEntries(values))];
    return values.filter(([name]) => moved.includes(name)).map(([name, value]) => setting([...key, name], value));
  };
  return {
    outlines: [corners],
    handles: NAMES.map((name, at) => (
      { key: `${titleOf(name)} corner`, point: corners[at], kind: "corner", drag: shifting([name]) }
    )),
    drag: shifting(NAMES),
  };
}
