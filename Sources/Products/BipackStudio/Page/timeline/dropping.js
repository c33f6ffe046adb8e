import { store } from "../core/store.js";
import { atPlayhead } from "../editing/adding.js";
import { clipAfterInsertion, clipAfterNearestCut, placeOnTrack } from "../editing/document.js";
import { rowAt } from "./rows.js";
import { snapper } from "./snapping.js";
import { placeUnder, view } from "./view.js";

/** Where something lands that is dropped on the timeline or the picture. */

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./view.js").Preview["marker"]} Marker */

const LANES = "#timeline .window";

/**
 * @param {Row} row Of a sequence, or the main track.
 * @param {number} frame
 * @returns {{place: number | undefined, marker: Marker}} At the nearest cut. Undefined is the end.
 */
export function nearestCut({ bars, top, height }, frame) {
  const clip = clipAfterInsertion(bars.map(({ path }) => path), frame);
  const after = bars.find(({ path }) => path === clip);
  const marker = { top, height, frame: after?.from ?? bars[bars.length - 1]?.to ?? 0 };
  return { place: after && placeOnTrack(after.path), marker };
}

/**
 * @param {string} selector
 * @param {MouseEvent} event
 * @returns {boolean}
 */
function isOver(selector, { clientX, clientY }) {
  return !!document.elementFromPoint(clientX, clientY)?.closest(selector);
}

/**
 * @param {MouseEvent} event
 * @param {boolean} fitsMainTrack
 * @returns {{destination: import("../core/types.js").Destination, marker: Marker} | null} For a new layer.
 */
export function layerDrop(event, fitsMainTrack) {
  if (isOver("#stage", event)) return { destination: atPlayhead(), marker: markerOverAllRows(store.playhead) };
  if (!isOver(LANES, event)) return null;
  const { frame, y } = placeUnder(event);
  const main = view.rows.find(({ kind }) => kind === "main");
  if (main && fitsMainTrack && (y >= main.top || main.bars.length === 0)) {
    const { place, marker } = nearestCut(main, frame);
    return { destination: { isOnMainTrack: true, place }, marker };
  }
  const start = Math.max(0, snapper([0])(frame));
  return { destination: { frame: start }, marker: markerOverAllRows(start) };
}

/**
 * @param {number} frame
 * @returns {Marker}
 */
function markerOverAllRows(frame) {
  const last = view.rows[view.rows.length - 1];
  return { top: 0, height: last.top + last.height, frame };
}

/**
 * @param {MouseEvent} event
 * @returns {{clip: import("../core/types.js").Path, marker: Marker} | null} The clip after the nearest cut.
 */
export function transitionDrop(event) {
  const { frame, y } = placeUnder(event);
  const under = rowAt(y);
  const row = under && under.kind !== "lane" ? under : view.rows.find(({ kind }) => kind === "main");
  const clip = clipAfterNearestCut(row?.bars.map(({ path }) => path) ?? [], frame);
  const bar = row?.bars.find(({ path }) => path === clip);
  if (!row || !bar || !isOver(LANES, event)) return null;
  return { clip: bar.path, marker: { top: row.top, height: row.height, frame: bar.from } };
}

/** @param {Marker} marker Undefined takes it away. */
export function showMarker(marker) {
  view.preview = marker ? { bars: new Map(), marker } : null;
  view.redraw();
}
