import { drag } from "../core/dom.js";
import { rounded } from "../core/formatting.js";
import { store } from "../core/store.js";
import { dragEdits } from "../editing/edits.js";
import { view } from "./view.js";

/**
 * @typedef {object} Step What a drag on the timeline comes to, with the pointer at one place.
 * @property {import("../core/types.js").Operation[]} operations
 * @property {string} [tip]
 * @property {import("./view.js").Preview["bars"]} [bars]
 * @property {import("./view.js").Preview["marker"]} [marker]
 */

/**
 * Runs a drag as one step of undo.
 * @param {PointerEvent} press
 * @param {"live" | "frozen" | "onDrop"} mode With `frozen` the picture follows the drag, and the rows only show its
 *   preview, since they would ripple under the pointer. With `onDrop` nothing is changed before the end.
 * @param {(frames: number, event: PointerEvent) => Step} follow Is given how far the pointer has moved.
 * @param {(hasMoved: boolean, isMade: boolean) => void} [end]
 */
export function timelineDrag(press, mode, follow, end) {
  const edits = dragEdits();
  const { scrolled } = view;
  /** @type {Step | null} */
  let last = null;
  drag(press, (move) => {
    last = follow((move.clientX - press.clientX + view.scrolled - scrolled) / view.scale, move);
    const tip = last.tip ? { text: last.tip, x: move.clientX, y: move.clientY } : undefined;
    view.isFrozen = mode !== "live";
    view.preview = { bars: last.bars ?? new Map(), marker: last.marker, tip };
    if (mode !== "onDrop") edits.step(last.operations);
    view.redraw();
  }, async (hasMoved) => {
    const { preview } = view;
    if (last) edits.step(last.operations);
    if (!hasMoved) end?.(false, false);
    const isMade = await edits.end();
    if (view.preview === preview) Object.assign(view, { preview: null, isFrozen: false });
    if (hasMoved) end?.(true, isMade);
    view.redraw();
  });
}

/**
 * @param {number} frames
 * @param {boolean} [hasSign]
 * @returns {string}
 */
export function secondsText(frames, hasSign = false) {
  const sign = frames < 0 ? "−" : hasSign ? "+" : "";
  return `${sign}${rounded(Math.abs(frames) / store.project.fps, 2)} s`;
}
