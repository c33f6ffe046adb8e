import { cutOf, placeOf } from "../editing/document.js";
import { rowAt } from "./rows.js";
import { snapper } from "./snapping.js";
import { placeUnder, view } from "./view.js";

/** Where something lands that is dropped on the timeline. */

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./view.js").Preview["marker"]} Marker */

/**
 * @param {Row} row Of a sequence, or the main track.
 * @param {number} frame
 * @returns {{place: number | undefined, marker: Marker}} At the nearest cut. Undefined is the end.
 */
export function nearestCut({ bars, top, height }, frame) {
  const after = bars.find(({ from, to }) => frame < (from + to) / 2);
  const marker = { top, height, frame: after?.from ?? bars[bars.length - 1]?.to ?? 0 };
  // A main track that is one clip has that at place 0 once it is a sequence.
  return { place: after && (after.path.length > 2 ? placeOf(after.path) : 0), marker };
}

/**
 * @param {MouseEvent} event
 * @returns {boolean}
 */
function isOverLanes({ clientX, clientY }) {
  return !!document.elementFromPoint(clientX, clientY)?.closest("#timeline .window");
}

/**
 * @param {MouseEvent} event
 * @param {boolean} fitsMainTrack
 * @returns {{destination: import("../core/types.js").Destination, marker: Marker} | null} For a new layer.
 */
export function layerDrop(event, fitsMainTrack) {
  if (!isOverLanes(event)) return null;
  const { frame, y } = placeUnder(event);
  const main = view.rows.find(({ kind }) => kind === "main");
  if (main && fitsMainTrack && (y >= main.top || main.bars.length === 0)) {
    const { place, marker } = nearestCut(main, frame);
    return { destination: { isOnMainTrack: true, place }, marker };
  }
  const start = Math.max(0, snapper([0])(frame));
  const last = view.rows[view.rows.length - 1];
  return { destination: { frame: start }, marker: { top: 0, height: last.top + last.height, frame: start } };
}

/**
 * @param {MouseEvent} event
 * @returns {{clip: import("../core/types.js").Path, marker: Marker} | null} The clip after the nearest cut.
 */
export function transitionDrop(event) {
  const { frame, y } = placeUnder(event);
  const under = rowAt(y);
  const row = under && under.kind !== "lane" ? under : view.rows.find(({ kind }) => kind === "main");
  const distance = (/** @type {import("./rows.js").Bar} */ { span }) => Math.abs(cutOf(span) - frame);
  const bar = row?.bars.slice(1).sort((a, b) => distance(a) - distance(b))[0];
  if (!row || !bar || !isOverLanes(event)) return null;
  return { clip: bar.path, marker: { top: row.top, height: row.height, frame: bar.from } };
}

/** @param {Marker} marker Undefined takes it away. */
export function showMarker(marker) {
  view.preview = marker ? { bars: new Map(), marker } : null;
  view.redraw();
}
