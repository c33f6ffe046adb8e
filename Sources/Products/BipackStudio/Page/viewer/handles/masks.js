import { valueAt } from "../../editing/document.js";
import { isAnimation, setting, shownValue } from "../../editing/values.js";
import { between, contains, mapped, minus, pairLike, plus, point, pointIn } from "../geometry.js";

/** The handles of a mask or a key's holdout, which are given on the layer's source. */

/** @typedef {import("../../core/types.js").Path} Path */
/** @typedef {import("../../core/types.js").Placement} Placement */
/** @typedef {import("../../core/types.js").Point} Point */
/** @typedef {import("./types.js").Follower} Follower */
/** @typedef {import("./types.js").Handle} Handle */
/** @typedef {import("./types.js").Handles} Handles */

const ELLIPSE_SIDES = 64;
/** A polygon with more points was not drawn by hand, and gets no handle for each. */
const MOST_HANDLES = 64;

/**
 * @param {Placement} placement
 * @param {Path} mask
 * @returns {Handles} None for a path, or where there is no mask.
 */
export function maskHandles(placement, mask) {
  if (shownValue([...mask, "points"])) return polygonHandles(placement, [...mask, "points"]);
  if (shownValue([...mask, "radius"]) !== undefined) return ellipseHandles(placement, mask);
  return { outlines: [], handles: [], drag: () => null };
}

/**
 * @param {Placement} placement
 * @param {Path} list
 * @returns {Handles}
 */
function polygonHandles({ sourceSize, fromSource, toSource }, list) {
  /** @type {import("../../core/types.js").Value[]} */
  const pairs = shownValue(list).map((/** @type {unknown} */ _, /** @type {number} */ at) => shownValue([...list, at]));
  const points = pairs.map((pair) => pointIn(pair, sourceSize));
  const shown = points.map((own) => mapped(fromSource, own));
  const hasFixedCount = isAnimation(valueAt(list));
  /** @type {(share: (at: number, axis: number, isFree: boolean) => boolean) => (start: Point) => Follower} */
  const shifting = (moves) => (start) => (pointer, { altKey }) => {
    const shift = minus(mapped(toSource, pointer), mapped(toSource, start));
    return [...points.keys()].filter((at) => moves(at, 0, altKey) || moves(at, 1, altKey)).map((at) => {
      const moved = point((axis) => points[at][axis] + (moves(at, axis, altKey) ? shift[axis] : 0));
      return setting([...list, at], pairLike(moved, sourceSize, pairs[at]));
    });
  };
  /** @type {Handle[]} An upright rectangle stays one, unless Alt is held. */
  const corners = shown.map((place, own) => ({
    key: `Point ${own + 1}`, point: place, kind: "corner",
    drag: shifting((at, axis, isFree) => (
      at === own || (!isFree && isUprightRectangle(points) && points[at][axis] === points[own][axis])
    )),
    removal: points.length > 3 && !hasFixedCount ? [setting([...list, own], undefined)] : undefined,
  }));
  /** @type {Handle[]} */
  const additions = (hasFixedCount ? [] : shown).map((place, at) => ({
    key: `Add a point after point ${at + 1}`, point: between(place, shown[(at + 1) % shown.length]), kind: "add",
    drag: () => (pointer) => (
      [{ name: "insert", path: list, place: at + 1, value: pairLike(mapped(toSource, pointer), sourceSize, pairs[at]) }]
    ),
  }));
  return {
    outlines: [shown],
    handles: points.length > MOST_HANDLES ? [] : [...corners, ...additions],
    drag: (start) => (contains(shown, start) ? shifting(() => true)(start) : null),
  };
}

/**
 * @param {Point[]} points
 * @returns {boolean}
 */
function isUprightRectangle(points) {
  return points.length === 4 && [0, 1].every((axis) => new Set(points.map((own) => own[axis])).size === 2);
}

/**
 * @param {Placement} placement
 * @param {Path} mask
 * @returns {Handles}
 */
function ellipseHandles({ sourceSize, fromSource, toSource }, mask) {
  const [centerKey, radiusKey] = ["center", "radius"].map((key) => [...mask, key]);
  const centerBefore = shownValue(centerKey) ?? ["50%", "50%"];
  const radiusBefore = shownValue(radiusKey);
  const [center, radius] = [centerBefore, radiusBefore].map((pair) => pointIn(pair, sourceSize));
  const onEdge = (/** @type {number} */ turns) => mapped(fromSource, [
    center[0] + radius[0] * Math.cos(2 * Math.PI * turns), center[1] + radius[1] * Math.sin(2 * Math.PI * turns),
  ]);
  const outline = Array.from({ length: ELLIPSE_SIDES }, (_, at) => onEdge(at / ELLIPSE_SIDES));
  /** @type {(start: Point) => Follower} */
  const moving = (start) => (pointer) => {
    const shift = minus(mapped(toSource, pointer), mapped(toSource, start));
    return [setting(centerKey, pairLike(plus(center, shift), sourceSize, centerBefore))];
  };
  /** @type {Handle[]} With Shift held, it is a circle. */
  const sides = ["right", "bottom", "left", "top"].map((name, at) => ({
    key: `Radius ${name}`, point: onEdge(at / 4), kind: "side",
    drag: () => (pointer, { shiftKey }) => {
      const reach = Math.abs(mapped(toSource, pointer)[at % 2] - center[at % 2]);
      const radii = point((axis) => (shiftKey || axis === at % 2 ? reach : radius[axis]));
      return [setting(radiusKey, pairLike(radii, sourceSize, radiusBefore))];
    },
  }));
  return {
    outlines: [outline],
    handles: [...sides, { key: "Centre", point: mapped(fromSource, center), kind: "point", drag: moving }],
    drag: (start) => (contains(outline, start) ? moving(start) : null),
  };
}
