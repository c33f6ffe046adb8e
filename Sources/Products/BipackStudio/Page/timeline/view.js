import { store } from "../core/store.js";
import { clamped } from "../core/formatting.js";

/** Which part of the timeline is on show, and how large. */

/**
 * @typedef {object} Preview What a drag would do, drawn over the rows as they were when it began.
 * @property {Map<string, {from?: number, to?: number, footage?: number, lift?: number}>} bars By how many frames each
 *   edge and the footage have moved, and by how many pixels the bar has.
 * @property {{top: number, height: number, frame?: number}} [marker] Where something would be dropped.
 * @property {{text: string, x: number, y: number}} [tip]
 */

/** It is also in `timeline.css`. */
export const RULER_HEIGHT = 28;
/** The room before frame 0. */
const INSET = 12;
/** How much of the width a project takes when it is fitted. The rest is room to drag into. */
const FITTED_SHARE = 0.85;
const WIDEST_FRAME = 48;
const EMPTY_SECONDS = 10;

export const view = {
  /** Pixels for each frame. */
  scale: 1,
  /** Whether it zooms out as the film grows. False once the user has zoomed in. */
  showsAll: true,
  /** Of the lanes, in pixels. */
  scrolled: 0,
  width: 1,
  /** @type {import("./rows.js").Row[]} */
  rows: [],
  /** @type {Preview | null} */
  preview: null,
  /** Whether the rows stay as they are, although the project changes under a drag. */
  isFrozen: false,
  /** @type {Set<string>} */
  openGroups: new Set(),
  /** Draws it again before the next paint. */
  redraw() {},
  /** The page's coordinates of the lanes' left edge and of the first row's top. */
  origin: () => [0, 0],
};

/**
 * @param {number} frame
 * @returns {number} From the left of the lanes that are on show.
 */
export function xOf(frame) {
  return INSET + frame * view.scale - view.scrolled;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function frameAt(x) {
  return (x + view.scrolled - INSET) / view.scale;
}

/**
 * @param {MouseEvent} event
 * @returns {{frame: number, y: number}} With y from the first row's top.
 */
export function placeUnder({ clientX, clientY }) {
  const [left, top] = view.origin();
  return { frame: frameAt(clientX - left), y: clientY - top };
}

/** @returns {number} The scale at which the whole project shows. */
export function fittedScale() {
  const { frameCount, hasDuration, fps } = store.project;
  return clamped(
    (FITTED_SHARE * view.width - INSET) / (hasDuration ? frameCount : EMPTY_SECONDS * fps),
    1e-6,
    WIDEST_FRAME,
  );
}

/** @param {number} scale */
export function setScale(scale) {
  view.scale = clamped(scale, Math.min(view.scale, fittedScale() / 4), WIDEST_FRAME);
  view.showsAll = view.scale <= fittedScale();
}

/** @returns {number} Of all the lanes. */
export function fullWidth() {
  return Math.max(view.width, INSET + store.project.frameCount * view.scale + (1 - FITTED_SHARE) * view.width - 1);
}

/**
 * Sizes a canvas for the screen's pixels, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D} Which counts in the page's pixels.
 */
export function sharpContext(canvas, width, height) {
  const density = window.devicePixelRatio;
  const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
