import { clamped, rounded } from "../../core/formatting.js";
import { pathOf } from "../../editing/document.js";
import { setting, shownValue } from "../../editing/values.js";
import { lengthLike, mapped, minus, pixelsOf, point, rectangle } from "../geometry.js";

/** The handles that choose which part of a source shows: its crop, and its zoom and focus. */

/** @typedef {import("../../core/types.js").Placement} Placement */
/** @typedef {import("../../core/types.js").Point} Point */
/** @typedef {import("./types.js").Handles} Handles */

const SIDES = ["left", "top", "right", "bottom"];
/** Each handle, by the sides that it moves. */
const GRIPS = [[1, 0], [1], [1, 2], [2], [3, 2], [3], [3, 0], [0]];
/** Of a side of the source. */
const LEAST_SHARE = 0.02;
const DEEPEST_ZOOM = 20;

/**
 * @param {Placement} placement
 * @returns {number[]} Where the crop's left, top, right and bottom lie in the source.
 */
function cropEdges({ path, sourceSize }) {
  return SIDES.map((side, at) => {
    const cut = pixelsOf(shownValue([...pathOf(path), "crop", side]), sourceSize[at % 2]);
    return at < 2 ? cut : sourceSize[at % 2] - cut;
  });
}

/**
 * The picture shows the whole source meanwhile, so that the handles stay under the pointer.
 * @param {Placement} placement
 * @returns {Handles}
 */
export function cropHandles(placement) {
  const { path, sourceSize, fromSource, toSource } = placement;
  const edges = cropEdges(placement);
  const keys = SIDES.map((side) => [...pathOf(path), "crop", side]);
  const before = keys.map(shownValue);
  /** @type {(sides: number[]) => (start: Point) => import("./types.js").Follower} */
  const shifting = (sides) => (start) => (pointer) => {
    const shift = minus(mapped(toSource, pointer), mapped(toSource, start));
    return sides.map((side) => {
      const whole = sourceSize[side % 2];
      const edge = edges[side] + clamped(shift[side % 2], ...room(edges, side, sides, whole));
      return setting(keys[side], lengthLike(side < 2 ? edge : whole - edge, whole, before[side]));
    });
  };
  const coordinate = (/** @type {number[]} */ sides, /** @type {number} */ axis) => (
    edges[sides.find((side) => side % 2 === axis) ?? -1] ?? (edges[axis] + edges[axis + 2]) / 2
  );
  return {
    outlines: [rectangle([edges[0], edges[1]], [edges[2], edges[3]]).map((corner) => mapped(fromSource, corner))],
    shade: rectangle([0, 0], sourceSize).map((corner) => mapped(fromSource, corner)),
    handles: GRIPS.map((sides) => ({
      key: `Crop ${sides.map((side) => SIDES[side]).join(" ")}`, kind: sides.length > 1 ? "corner" : "side",
      point: mapped(fromSource, point((axis) => coordinate(sides, axis))), drag: shifting(sides),
    })),
    drag: shifting([0, 1, 2, 3]),
  };
}

/**
 * @param {number[]} edges
 * @param {number} side
 * @param {number[]} moved All the sides that move with it.
 * @param {number} whole
 * @returns {[number, number]} How far it may move each way.
 */
function room(edges, side, moved, whole) {
  const [near, far] = [edges[side % 2], edges[(side % 2) + 2]];
  const spare = far - near - LEAST_SHARE * whole;
  if (moved.length === SIDES.length) return [-near, whole - far];
  return side < 2 ? [-near, spare] : [-spare, whole - far];
}

/**
 * Dragging moves the content inside the picture, and the wheel enlarges it.
 * @param {Placement} placement
 * @returns {Handles}
 */
export function panHandles(placement) {
  const { path, corners, toSource } = placement;
  const [focus, zoom] = ["focus", "zoom"].map((key) => [...pathOf(path), key]);
  const edges = cropEdges(placement);
  const inShares = (/** @type {Point} */ place) => (
    point((axis) => (mapped(toSource, place)[axis] - edges[axis]) / (edges[axis + 2] - edges[axis]))
  );
  const [first, last] = [corners[0], corners[2]].map(inShares);
  const factorBefore = shownValue(zoom) ?? 1;
  /** @type {(start: Point) => import("./types.js").Follower} */
  const panning = (start) => (pointer) => {
    const shift = minus(inShares(start), inShares(pointer));
    const middle = point((axis) => rounded(clamped((first[axis] + last[axis]) / 2 + shift[axis], 0, 1)));
    return [setting(focus, middle)];
  };
  return {
    outlines: [corners],
    handles: [
      { key: "Pan", point: point((axis) => (corners[0][axis] + corners[2][axis]) / 2), kind: "point", drag: panning },
    ],
    drag: panning,
    zoom: (factor) => [setting(zoom, rounded(clamped(factorBefore * factor, 1, DEEPEST_ZOOM), 2))],
  };
}
