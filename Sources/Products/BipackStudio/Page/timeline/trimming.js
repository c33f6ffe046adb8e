import { clamped, rounded } from "../core/formatting.js";
import { store } from "../core/store.js";
import { isOnTrack, parentOf, spanOf } from "../editing/document.js";
import { setting } from "../editing/values.js";
import { secondsText, timelineDrag } from "./gesture.js";
import { snapper } from "./snapping.js";

/** The drags that move an edge, a cut or the footage. Each stops where the server has said that a file ends. */

/** @typedef {import("./rows.js").Bar} Bar */

const SPEEDS = /** @type {const} */ ([0.05, 20]);

/**
 * @param {Bar} bar
 * @returns {[number, number]} How far its start can move each way.
 */
function startRoom({ span, to }) {
  return [Math.min(0, (span.earliest ?? -Infinity) - span.start), Math.min(to, span.end) - 1 - span.start];
}

/**
 * @param {Bar} bar
 * @returns {[number, number]}
 */
function endRoom({ span, from }) {
  return [Math.max(from, span.start) + 1 - span.end, Math.max(0, (span.latest ?? Infinity) - span.end)];
}

/**
 * @param {PointerEvent} press
 * @param {Bar} bar
 * @param {"start" | "end"} edge
 */
export function trim(press, bar, edge) {
  const { path, span, key } = bar;
  const isStart = edge === "start";
  const snap = snapper([isStart ? bar.from : bar.to], [key]);
  const [least, most] = isStart ? startRoom(bar) : endRoom(bar);
  const floor = isStart && !isOnTrack(path) ? (spanOf(parentOf(path))?.start ?? 0) - span.start : -Infinity;
  timelineDrag(press, "frozen", (frames) => {
    const shift = clamped(snap(frames), Math.max(least, floor), most);
    return {
      operations: [{ name: isStart ? "trimStart" : "trimEnd", layer: path, frame: span[edge] + shift }],
      bars: new Map([[key, isStart ? { from: shift } : { to: shift }]]),
      tip: `${secondsText(shift, true)}, now ${secondsText(span.end - span.start + (isStart ? -shift : shift))}`,
    };
  });
}

/**
 * @param {PointerEvent} press
 * @param {Bar} before
 * @param {Bar} after
 */
export function roll(press, before, after) {
  const snap = snapper([after.from], [before.key, after.key]);
  const rooms = [endRoom(before), startRoom(after)];
  timelineDrag(press, "frozen", (frames) => {
    const shift = clamped(snap(frames), Math.max(rooms[0][0], rooms[1][0]), Math.min(rooms[0][1], rooms[1][1]));
    return {
      operations: [{ name: "roll", layer: after.path, frames: shift }],
      bars: new Map([
        [before.key, { to: shift }],
        [after.key, { from: shift }],
      ]),
      tip:
        shift === 0 && Math.abs(frames) > 1 ? "A clip has no more footage that way" : `Cut ${secondsText(shift, true)}`,
    };
  });
}

/**
 * @param {PointerEvent} press
 * @param {Bar} bar
 */
export function slip(press, bar) {
  timelineDrag(press, "frozen", (frames) => {
    const shift = clamped(Math.round(frames), -endRoom(bar)[1], -startRoom(bar)[0]);
    return {
      operations: [{ name: "slip", layer: bar.path, frames: shift }],
      bars: new Map([[bar.key, { footage: shift }]]),
      tip:
        shift === 0 && Math.abs(frames) > 1 ? "It has no more footage that way" : `Footage ${secondsText(shift, true)}`,
    };
  });
}

/**
 * Dragging changes the length that the same footage takes.
 * @param {PointerEvent} press
 * @param {Bar} bar
 */
export function stretch(press, { path, span, key, to }) {
  const snap = snapper([to], [key]);
  const length = span.end - span.start;
  timelineDrag(press, "frozen", (frames) => {
    const speed = rounded(clamped((span.speed * length) / Math.max(1, length + snap(frames)), ...SPEEDS));
    const stretched = (length * span.speed) / speed;
    return {
      operations: [setting([...path, "speed"], speed === 1 ? undefined : speed, store.playhead)],
      bars: new Map([[key, { to: stretched - length }]]),
      tip: `${speed}×, now ${secondsText(stretched)}`,
    };
  });
}
