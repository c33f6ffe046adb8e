import { byId, drag, fill, shape } from "../core/dom.js";
import { set, store, watch } from "../core/store.js";
import { pathString, pathOf } from "../editing/document.js";
import { edit, newGesture } from "../editing/edits.js";
import { setting } from "../editing/values.js";
import { area, contains, minus } from "./geometry.js";
import { moving, scaling, rotating } from "./placing.js";
import { pause } from "./player.js";
import { magnification, pointOf } from "./stage.js";

/** The frame around the selected layer, by which it is moved, scaled and turned. */

/** @typedef {import("../core/types.js").Placement} Placement */
/** @typedef {import("../core/types.js").Point} Point */

const ROTATE_HANDLE_OFFSET = 17;

const overlay = shape("svg", { id: "handles" });

export function mountHandles() {
  byId("screen").append(overlay);
  byId("stage").addEventListener("pointerdown", press);
  byId("stage").addEventListener("dblclick", (event) => select(under(pointOf(event)).pop()));
  new ResizeObserver(draw).observe(byId("screen"));
  watch(["frame", "selection", "transport"], draw);
}

/** @returns {Placement | undefined} */
function selected() {
  return store.frame.placements.find(({ path }) => store.selection && path === pathString(store.selection));
}

/**
 * @param {Point} point
 * @returns {Placement[]} From the bottom up.
 */
function under(point) {
  return store.frame.placements.filter(({ corners }) => contains(corners, point));
}

/** @param {Placement | undefined} placement */
function select(placement) {
  set("selection", placement ? pathOf(placement.path) : null);
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0 || !(event.target instanceof Element) || event.target.closest(".welcome, .picker")) return;
  const handle = event.target.getAttribute("data-handle");
  const start = pointOf(event);
  const placement = handle ? selected() : grabbed(start);
  select(placement);
  if (!placement) return;
  const { key, value } = (handle === "turn" ? rotating : handle ? scaling : moving)(placement, start);
  const gesture = newGesture();
  drag(event, (move) => {
    if (store.transport.plays) pause();
    const next = value(pointOf(move), move.shiftKey);
    edit(() => setting([...pathOf(placement.path), key], next), gesture);
  });
}

/**
 * The topmost layer, or the selected one where it lies in a group or under something as large, such as a keyed clip.
 * @param {Point} point
 * @returns {Placement | undefined}
 */
function grabbed(point) {
  const top = under(point).filter(({ path }) => pathOf(path).length === 2).pop();
  const current = under(point).find((placement) => placement === selected());
  return current && (!top || area(current.corners) <= area(top.corners)) ? current : top;
}

function draw() {
  const placement = store.transport.plays ? undefined : selected();
  if (!placement) {
    fill(overlay);
    return;
  }
  const factor = magnification();
  const corners = placement.corners.map(([x, y]) => /** @type {Point} */ ([x * factor, y * factor]));
  const top = [0, 1].map((axis) => (corners[0][axis] + corners[1][axis]) / 2);
  const up = minus(corners[0], corners[3]);
  const knob = top.map((value, axis) => value + (ROTATE_HANDLE_OFFSET * up[axis]) / (Math.hypot(...up) || 1));
  fill(
    overlay,
    shape("path", { d: `M${corners.join("L")}ZM${top}L${knob}` }),
    ...corners.map((corner) => handleAt(corner, "scale")),
    handleAt(knob, "turn"),
  );
}

/**
 * @param {number[]} point
 * @param {string} kind
 * @returns {SVGElement}
 */
function handleAt([cx, cy], kind) {
  const reach = shape("circle", { cx, cy, r: 11, class: "reach", "data-handle": kind });
  return shape("g", { class: kind }, shape("circle", { cx, cy, r: 4.5 }), reach);
}
