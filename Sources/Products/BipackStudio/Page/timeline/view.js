import { store } from "../core/store.js";
import { clamped } from "../core/formatting.js";

/** Which part of the timeline is on show, and how large. */

export const ROW_HEIGHT = 40;
export const RULER_HEIGHT = 26;
/** The room before frame 0. */
const INSET = 10;
/** How much of the width a project takes when it is fitted. The rest is room to drag into. */
const FITTED_SHARE = 0.92;
const WIDEST_FRAME = 48;

export const view = {
  /** Pixels for each frame. */
  scale: 1,
  /** False once the user has zoomed. */
  isFitted: true,
  /** Of the lanes, in pixels. */
  scrolled: 0,
  width: 1,
  /** @type {{key: string, start: number, end: number, lift: number} | null} A clip as the pointer has it. */
  dragged: null,
  /** @type {Set<string>} */
  openGroups: new Set(),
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

/** @param {number} scale Held between that of the whole project and that of single frames. */
export function setScale(scale) {
  const { frameCount, hasDuration, fps } = store.project;
  const fitted = Math.min(WIDEST_FRAME, (FITTED_SHARE * view.width - INSET) / (hasDuration ? frameCount : 10 * fps));
  view.scale = clamped(scale, Math.max(fitted, 1e-6), WIDEST_FRAME);
  view.isFitted = view.scale <= fitted;
}

/** @returns {number} Of all the lanes. */
export function fullWidth() {
  return view.isFitted ? view.width : INSET + store.project.frameCount * view.scale + (1 - FITTED_SHARE) * view.width;
}

/**
 * Sizes a canvas for the screen's pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D} Which counts in the page's pixels.
 */
export function sharpContext(canvas, width, height) {
  const density = window.devicePixelRatio;
  Object.assign(canvas, { width: Math.ceil(width * density), height: Math.ceil(height * density) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(density, density);
  return context;
}
