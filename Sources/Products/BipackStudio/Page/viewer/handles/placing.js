import { store } from "../../core/store.js";
import { rounded } from "../../core/formatting.js";
import { parentOf, pathOf, valueAt } from "../../editing/document.js";
import { setting, shownValue } from "../../editing/values.js";
import { along, between, degrees, mapped, minus, pairLike, plus, point, pointIn, rectangle } from "../geometry.js";
import { magnification } from "../stage.js";
import { cornerHandles } from "./corners.js";

/** The handles that move, scale and turn a layer, and that size a shape. */

/** @typedef {import("../../core/types.js").Placement} Placement */
/** @typedef {import("../../core/types.js").Point} Point */
/** @typedef {import("./types.js").Follower} Follower */
/** @typedef {import("./types.js").Handle} Handle */
/** @typedef {import("./types.js").Handles} Handles */

/** In the page's pixels, and in degrees. */
const SNAP = { distance: 5, angle: 2, angleWithShift: 15 };
const TURN_HANDLE_OFFSET = 22;
const CORNER_NAMES = ["top left", "top right", "bottom right", "bottom left"];

/**
 * @param {Placement} placement
 * @returns {Handles}
 */
export function placingHandles(placement) {
  const layer = pathOf(placement.path);
  const keys = valueAt(layer);
  if (keys.corners) return cornerHandles(placement);
  if (keys.shape === "line" && !keys.size) return lineHandles(placement);
  const isSized = ["rectangle", "ellipse"].includes(keys.shape) || keys.type === "color";
  /** @type {Handle[]} */
  const corners = placement.corners.map((corner, at) => ({
    key: `${isSized ? "Size" : "Scale"} ${CORNER_NAMES[at]}`, point: corner, kind: "corner",
    drag: (start) => (isSized ? sizing(placement, at) : scaling(placement, start)),
  }));
  return {
    outlines: [placement.corners],
    handles: [...corners, turnHandle(placement)],
    drag: (start) => (valueAt(parentOf(layer)).layout ? null : moving(placement, start)),
  };
}

/**
 * It lies inside a picture whose top is at the canvas's edge, where it would be out of reach.
 * @param {Placement} placement
 * @returns {Handle}
 */
function turnHandle(placement) {
  const { corners } = placement;
  const up = minus(corners[0], corners[3]);
  const reach = TURN_HANDLE_OFFSET / magnification() / (Math.hypot(...up) || 1);
  const top = between(corners[0], corners[1]);
  const side = top[1] + reach * up[1] < 0 ? -1 : 1;
  const place = point((axis) => top[axis] + side * reach * up[axis]);
  return { key: "Rotate", point: place, kind: "rotate", drag: (start) => rotating(placement, start) };
}

/**
 * With Shift held, it moves along one axis. It snaps to the middle of the canvas.
 * @param {Placement} placement
 * @param {Point} start
 * @returns {Follower}
 */
function moving({ path, position, pivot, canvas, axes }, start) {
  const key = [...pathOf(path), "position"];
  const before = shownValue(key);
  const toMiddle = minus(point((axis) => store.project.size[axis] / 2), pivot);
  return (pointer, { shiftKey, altKey }) => {
    const delta = minus(pointer, start);
    if (shiftKey) delta[Math.abs(delta[0]) > Math.abs(delta[1]) ? 1 : 0] = 0;
    const isNear = (/** @type {number} */ axis) =>
      Math.abs(delta[axis] - toMiddle[axis]) * magnification() < SNAP.distance;
    const snapped = point((axis) => (isNear(axis) && !altKey ? toMiddle : delta)[axis]);
    return [setting(key, pairLike(plus(position, along(snapped, axes)), canvas, before))];
  };
}

/**
 * @param {Placement} placement
 * @param {Point} start
 * @returns {Follower}
 */
function scaling({ path, pivot }, start) {
  const key = [...pathOf(path), "scale"];
  const before = shownValue(key) ?? 1;
  const [x, y] = Array.isArray(before) ? before : [before, before];
  return (pointer) => {
    const factor = Math.hypot(...minus(pointer, pivot)) / (Math.hypot(...minus(start, pivot)) || 1);
    return [setting(key, x === y ? rounded(x * factor) : [rounded(x * factor), rounded(y * factor)])];
  };
}

/**
 * The opposite corner stays where it is. With Shift held, the shape is as wide as it is high.
 * @param {Placement} placement
 * @param {number} corner
 * @returns {Follower}
 */
function sizing({ path, sourceSize, fromSource, toSource, pivot, position, canvas, axes }, corner) {
  const [size, place] = ["size", "position"].map((key) => [...pathOf(path), key]);
  const [sizeBefore, placeBefore] = [size, place].map(shownValue);
  const fixed = rectangle([0, 0], sourceSize)[(corner + 2) % 4];
  const anchor = point((axis) => mapped(toSource, pivot)[axis] / sourceSize[axis]);
  return (pointer, { shiftKey }) => {
    const reach = minus(mapped(toSource, pointer), fixed);
    const sides = point((axis) => Math.max(1, shiftKey ? Math.max(...reach.map(Math.abs)) : Math.abs(reach[axis])));
    const newPivot = point((axis) => fixed[axis] + (anchor[axis] - (reach[axis] < 0 ? 1 : 0)) * sides[axis]);
    const shift = along(minus(mapped(fromSource, newPivot), pivot), axes);
    return [
      setting(size, pairLike(sides, canvas, sizeBefore)),
      setting(place, pairLike(plus(position, shift), canvas, placeBefore)),
    ];
  };
}

/**
 * With Shift held, it rotates in steps. Otherwise it snaps to right angles.
 * @param {Placement} placement
 * @param {Point} start
 * @returns {Follower}
 */
function rotating({ path, pivot, axes }, start) {
  const key = [...pathOf(path), "rotation"];
  const heading = (/** @type {Point} */ pointer) => degrees(along(minus(pointer, pivot), axes));
  let angle = parseFloat(shownValue(key)) || 0;
  let last = heading(start);
  return (pointer, { shiftKey, altKey }) => {
    // Step by step, so that it can go round more than once.
    angle += ((heading(pointer) - last + 540) % 360) - 180;
    last = heading(pointer);
    const unit = shiftKey ? SNAP.angleWithShift : 90;
    const nearest = unit * Math.round(angle / unit);
    return [
      setting(key, shiftKey || (!altKey && Math.abs(angle - nearest) < SNAP.angle) ? nearest : rounded(angle, 1)),
    ];
  };
}

/**
 * A line is moved by its points, unless it has a position of its own.
 * @param {Placement} placement
 * @returns {Handles}
 */
function lineHandles(placement) {
  const { path, canvas, sourceOrigin, fromSource, toSource } = placement;
  const list = [...pathOf(path), "points"];
  /** @type {import("../../core/types.js").Value[]} */
  const pairs = shownValue(list).map((/** @type {unknown} */ _, /** @type {number} */ at) => shownValue([...list, at]));
  const points = pairs.map((pair) => pointIn(pair, canvas));
  const shown = points.map((own) => mapped(fromSource, minus(own, sourceOrigin)));
  /** @type {(places: number[]) => (start: Point) => Follower} */
  const shifting = (places) => (start) => (pointer) => {
    const shift = minus(mapped(toSource, pointer), mapped(toSource, start));
    return places.map((at) => setting([...list, at], pairLike(plus(points[at], shift), canvas, pairs[at])));
  };
  return {
    outlines: [shown],
    handles: shown.map((place, at) => ({ key: `Point ${at + 1}`, point: place, kind: "corner", drag: shifting([at]) })),
    drag: valueAt(pathOf(path)).position ? (start) => moving(placement, start) : shifting([...points.keys()]),
  };
}
