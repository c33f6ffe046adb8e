import { store } from "../core/store.js";
import { rounded } from "../core/formatting.js";
import { pathOf } from "../editing/document.js";
import { shownValue } from "../editing/values.js";
import { along, degrees, minus } from "./geometry.js";
import { magnification } from "./stage.js";

/** What dragging on the picture makes of a layer's keys. */

/** @typedef {import("../core/types.js").Placement} Placement */
/** @typedef {import("../core/types.js").Point} Point */
/** @typedef {import("../core/types.js").Value} Value */
/** @typedef {{key: string, value: (pointer: Point, isShiftHeld: boolean) => Value}} DragHandler */

/** In the page's pixels, and in degrees. */
const SNAP = { distance: 5, angle: 2, angleWithShift: 15 };

/**
 * With Shift held, it moves along one axis. It snaps to the middle of the canvas.
 * @param {Placement} placement
 * @param {Point} start
 * @returns {DragHandler}
 */
export function moving({ path, position, pivot, canvas, axes }, start) {
  const before = shownValue([...pathOf(path), "position"]);
  const toMiddle = minus([store.project.size[0] / 2, store.project.size[1] / 2], pivot);
  return {
    key: "position",
    value(pointer, isShiftHeld) {
      const delta = minus(pointer, start);
      if (isShiftHeld) delta[Math.abs(delta[0]) > Math.abs(delta[1]) ? 1 : 0] = 0;
      for (const axis of [0, 1]) {
        if (Math.abs(delta[axis] - toMiddle[axis]) * magnification() < SNAP.distance) delta[axis] = toMiddle[axis];
      }
      return along(delta, axes).map((shift, axis) => {
        const pixels = position[axis] + shift;
        const wasShare = Array.isArray(before) && typeof before[axis] === "string";
        return wasShare ? `${rounded((100 * pixels) / canvas[axis], 2)}%` : rounded(pixels, 1);
      });
    },
  };
}

/**
 * @param {Placement} placement
 * @param {Point} start
 * @returns {DragHandler}
 */
export function scaling({ path, pivot }, start) {
  const before = shownValue([...pathOf(path), "scale"]) ?? 1;
  const [x, y] = Array.isArray(before) ? before : [before, before];
  return {
    key: "scale",
    value(pointer) {
      const factor = Math.hypot(...minus(pointer, pivot)) / (Math.hypot(...minus(start, pivot)) || 1);
      return x === y ? rounded(x * factor) : [rounded(x * factor), rounded(y * factor)];
    },
  };
}

/**
 * With Shift held, it rotates in steps. Otherwise it snaps to right angles.
 * @param {Placement} placement
 * @param {Point} start
 * @returns {DragHandler}
 */
export function rotating({ path, pivot, axes }, start) {
  const heading = (/** @type {Point} */ point) => degrees(along(minus(point, pivot), axes));
  let angle = shownValue([...pathOf(path), "rotation"]) ?? 0;
  let last = heading(start);
  return {
    key: "rotation",
    value(pointer, isShiftHeld) {
      // Step by step, so that it can go round more than once.
      angle += ((heading(pointer) - last + 540) % 360) - 180;
      last = heading(pointer);
      const unit = isShiftHeld ? SNAP.angleWithShift : 90;
      const nearest = unit * Math.round(angle / unit);
      return isShiftHeld || Math.abs(angle - nearest) < SNAP.angle ? nearest : rounded(angle, 1);
    },
  };
}
