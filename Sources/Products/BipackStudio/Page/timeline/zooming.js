import { store } from "../core/store.js";
import { element } from "../core/dom.js";
import { fittedScale, frameAt, fullWidth, setScale, view, xOf } from "./view.js";

/** Only what is in view is drawn, into a window that stays put while a spacer of the full size scrolls under it. */

export const ZOOM_STEP = 1.6;
/** The width of the rows' labels. It is also in `timeline.css`. */
export const LABELS = 168;

export const spacer = element("div");
export const scroller = element("div", { class: "scroller" }, spacer);

/**
 * @param {number} factor
 * @param {number} [x] What stays in its place.
 */
export function zoom(factor, x = xOf(store.playhead)) {
  const frame = frameAt(x);
  setScale(view.scale * factor);
  spacer.style.width = `${LABELS + fullWidth()}px`;
  scrollTo(view.scrolled + xOf(frame) - x);
}

export function showAll() {
  zoom(fittedScale() / view.scale);
  view.showsAll = true;
}

/** @param {number} left */
export function scrollTo(left) {
  scroller.scrollLeft = left;
  view.scrolled = scroller.scrollLeft;
  view.redraw();
}

/**
 * With Ctrl the wheel zooms. Without, it scrolls in time unless there are more rows than fit.
 * @param {WheelEvent} event
 */
export function turnWheel(event) {
  const zooms = event.ctrlKey || event.metaKey;
  if (!zooms && (event.deltaX !== 0 || scroller.scrollHeight > scroller.clientHeight)) return;
  event.preventDefault();
  if (zooms) zoom(ZOOM_STEP ** (-event.deltaY / 100), event.clientX - view.origin()[0]);
  else scrollTo(view.scrolled + event.deltaY);
}
