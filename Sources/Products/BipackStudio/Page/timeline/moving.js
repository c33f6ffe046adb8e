import { store } from "../core/store.js";
import { timecode } from "../core/formatting.js";
import { isOnTrack, parentOf, pathString, placeOf, spanOf } from "../editing/document.js";
import { selectedLayers } from "../editing/selection.js";
import { nearestCut } from "./dropping.js";
import { timelineDrag } from "./gesture.js";
import { findBar, parentOfRow, rowAt } from "./rows.js";
import { snapper } from "./snapping.js";
import { placeUnder, view } from "./view.js";

/** Dragging whole bars: in time, among the clips of a track, and from one row to another. */

/** @typedef {import("./rows.js").Bar} Bar */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./gesture.js").Step} Step */

/**
 * @param {PointerEvent} press
 * @param {Row} row
 * @param {Bar} bar
 * @param {() => void} click Is called if it was no drag.
 */
export function move(press, row, bar, click) {
  const free = selectedLayers()
    .filter((layer) => !isOnTrack(layer))
    .flatMap((layer) => findBar(pathString(layer))?.bar ?? []);
  const bars = row.kind === "lane" && free.length > 1 ? free : [bar];
  const snap = snapper([bar.span.start, bar.span.end], bars.map(({ key }) => key));
  const earliest = bars.map(
    ({ path, span }) => (row.kind === "lane" ? (spanOf(parentOf(path))?.start ?? 0) : 0) - span.start,
  );
  timelineDrag(press, "onDrop", (frames, event) => {
    const shift = Math.max(snap(frames), earliest.reduce((a, b) => Math.max(a, b)));
    const { frame, y } = placeUnder(event);
    const target = bars.length > 1 ? row : rowAt(y) ?? view.rows[y < 0 ? 0 : view.rows.length - 1];
    const isAboveAll = y < 0 && bars.length === 1 && (row !== target || row.kind !== "lane");
    const lift = target === row && !isAboveAll ? 0 : event.clientY - press.clientY;
    const previews = new Map(bars.map(({ key }) => [key, { from: shift, to: shift, footage: shift, lift }]));
    if (isAboveAll) return { ...ontoTop(bar, shift), bars: previews };
    if (target.kind !== "lane" && (target === row || bar.keys.type !== "audio")) {
      return { ...intoTrack(bar, target, frame), bars: previews };
    }
    const step =
      target === row || bar.keys.type === "audio" ? inTime(bars, bar, shift) : besideRow(bar, row, target, shift);
    return { ...step, bars: previews };
  }, (hasMoved) => hasMoved || click());
}

/**
 * @param {Bar[]} bars
 * @param {Bar} held
 * @param {number} frames
 * @returns {Step}
 */
function inTime(bars, held, frames) {
  if (isOnTrack(held.path)) return ontoTop(held, frames);
  const tip = timecode(held.span.start + frames, store.project.fps);
  return { operations: frames === 0 ? [] : [{ name: "shift", layers: bars.map(({ path }) => path), frames }], tip };
}

/**
 * @param {Bar} bar
 * @param {number} shift
 * @returns {Step}
 */
function ontoTop({ path, span }, shift) {
  const place = store.project.document.layers.length;
  const frame = span.start + shift;
  return {
    operations: [{ name: "move", layer: path, parent: [], place, frame }],
    marker: { top: 0, height: 0 },
    tip: "On top",
  };
}

/**
 * @param {Bar} bar
 * @param {Row} target
 * @param {number} frame
 * @returns {Step}
 */
function intoTrack(bar, target, frame) {
  const { place, marker } = nearestCut(target, frame);
  const isOwn = target.bars.includes(bar);
  if (isOwn && [bar.from, bar.to].includes(marker?.frame ?? -1)) return { operations: [] };
  const end = isOwn ? placeOf(target.bars[target.bars.length - 1].path) + 1 : undefined;
  return { operations: [{ name: "move", layer: bar.path, parent: parentOfRow(target), place: place ?? end }], marker };
}

/**
 * Above the target's layers if it comes from below, and else under them.
 * @param {Bar} bar
 * @param {Row} row
 * @param {Row} target
 * @param {number} shift
 * @returns {Step}
 */
function besideRow({ path, span }, row, target, shift) {
  const isUpwards = target.top < row.top;
  const places = target.layers.map(placeOf);
  // The rows of sound stand last, whatever their place. Dropping there is for going under everything.
  const isUnderAll = target.type === "audio" && target.depth === 0;
  const place = isUnderAll ? 0 : isUpwards ? places[0] + 1 : places[places.length - 1];
  return {
    operations: [{ name: "move", layer: path, parent: parentOfRow(target), place, frame: span.start + shift }],
    marker: { top: target.top + (isUpwards || isUnderAll ? 0 : target.height), height: 0 },
  };
}
