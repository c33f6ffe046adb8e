import { drag } from "../core/dom.js";
import { clamped } from "../core/formatting.js";
import { set, store } from "../core/store.js";
import { isInSequence, pathString, placeOf, spanOf } from "../editing/document.js";
import { newGesture, operate } from "../editing/edits.js";
import { moveLayer } from "../editing/layers.js";
import { dragLimits } from "./drag-limits.js";
import { ROW_HEIGHT, view } from "./view.js";

/** @typedef {import("../core/types.js").Path} Path */

const SNAP_PIXELS = 6;

/**
 * Moves or trims a clip. Dragged up or down instead, it changes its place among the layers.
 * @param {PointerEvent} press
 * @param {Path} layer
 * @param {"start" | "end" | "whole"} part
 * @param {{rows: Path[], redraw: () => void}} timeline
 */
export function dragClip(press, layer, part, { rows, redraw }) {
  set("selection", layer);
  const { start, end } = /** @type {import("../core/types.js").Span} */ (spanOf(layer));
  const limits = dragLimits(layer, part);
  const name = { start: "trimStart", end: "trimEnd", whole: "move" }[part];
  const ripples = isInSequence(layer);
  const marks = marksFor(layer);
  const gesture = newGesture();
  /** @type {boolean | undefined} */
  let reorders;
  /** @type {Promise<unknown>} */
  let made = Promise.resolve();
  let lastShift = 0;

  drag(press, (move) => {
    const across = move.clientX - press.clientX;
    const down = move.clientY - press.clientY;
    reorders = reorders ?? (part === "whole" && Math.abs(down) > Math.abs(across));
    const edges = { start: [start], end: [end], whole: [start, end] }[part];
    const shift = reorders ? 0 : clamped(snapped(across / view.scale, edges, move.altKey ? [] : marks), ...limits);
    const startShift = part === "end" ? 0 : shift;
    const endShift = part === "start" ? 0 : shift;
    const lift = reorders ? down : 0;
    view.dragged = { key: pathString(layer), start: start + startShift, end: end + endShift, lift };
    if (shift !== lastShift) made = operate(layer, { name, time: `${edges[0] + shift}f`, ripples }, gesture);
    lastShift = shift;
    redraw();
  }, async () => {
    await (reorders ? moveLayer(layer, placeUnder(layer, rows, view.dragged?.lift ?? 0)) : made);
    view.dragged = null;
    redraw();
  });
}

/**
 * @param {Path} layer
 * @returns {number[]} The frames that an edge snaps to: the playhead, and the edges of other layers.
 */
function marksFor(layer) {
  const others = Object.entries(store.project.spans).filter(([key]) => !key.startsWith(pathString(layer)));
  return [store.playhead, ...others.flatMap(([, span]) => (span ? [span.start, span.end] : []))];
}

/**
 * @param {number} shift
 * @param {number[]} edges
 * @param {number[]} marks
 * @returns {number} In whole frames.
 */
function snapped(shift, edges, marks) {
  const miss = (/** @type {number} */ other) => Math.abs(other - shift);
  const shifts = marks.flatMap((mark) => edges.map((edge) => mark - edge));
  const nearest = shifts.reduce((best, other) => (miss(other) < miss(best) ? other : best), Infinity);
  return miss(nearest) * view.scale <= SNAP_PIXELS ? nearest : Math.round(shift);
}

/**
 * @param {Path} layer
 * @param {Path[]} rows
 * @param {number} lift
 * @returns {number} The place of the layer of the same group that is nearest to where it was dropped.
 */
function placeUnder(layer, rows, lift) {
  const dropped = rows.findIndex((row) => pathString(row) === pathString(layer)) + lift / ROW_HEIGHT;
  const siblings = rows.filter((row) => pathString(row.slice(0, -1)) === pathString(layer.slice(0, -1)));
  const miss = (/** @type {Path} */ row) => Math.abs(rows.indexOf(row) - dropped);
  return placeOf(siblings.reduce((best, row) => (miss(row) < miss(best) ? row : best)));
}
