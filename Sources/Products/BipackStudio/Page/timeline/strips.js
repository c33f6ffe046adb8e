import { cachedFetch } from "../core/background.js";
import { clamped } from "../core/formatting.js";
import { fileOf } from "../editing/variables.js";
import { TimeMap } from "./time-map.js";
import { frameAt, view, xOf } from "./view.js";
import { drawPeaks, PEAKS_PER_SECOND } from "./waveform.js";

/** Paints a bar onto its row's canvas: its colour, thumbnails, waveform, gain and fades. */

/** @typedef {import("./rows.js").Bar} Bar */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** @type {Record<string, string | undefined>} */
export const TINTS = {
  video: "#35548f", image: "#6d4a96", audio: "#21705a", text: "#96523a", subtitles: "#96523a", shape: "#93406b",
  adjustment: "#7a6a2c",
};
export const OTHER_TINT = "#585d70";
/** Between a bar and its row's edges. It is also in `timeline.css`. */
export const BAR_INSET = 2;
/** The volume at the top of a waveform. */
export const LOUDEST = 2;
/** Of a video's bar. */
const WAVE_SHARE = 0.36;
/** A narrower bar is only a colour. */
const LEAST_DETAILED = 14;
const THUMBNAIL = { width: 320, height: 72 };
/** How many seconds a thumbnail of a freeze may be off. */
const FREEZE_GRAIN = 1 / 32;

/** Counts the drawings of the timeline. A thumbnail that the latest has not asked for is not fetched. */
export const stripDrawing = { generation: 0, redraw: () => view.redraw() };

/**
 * @param {Bar} bar
 * @param {number} height Of the bar.
 * @returns {number}
 */
export function waveHeight({ span, keys }, height) {
  return !span.hasSound ? 0 : keys.type === "audio" ? height : Math.round(WAVE_SHARE * height);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Bar} bar
 * @param {Box} box
 * @param {number} shift By how many frames a drag has moved its footage.
 */
export function drawStrip(context, bar, box, shift) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  context.fillStyle = TINTS[bar.keys.type] ?? OTHER_TINT;
  if (width < LEAST_DETAILED) {
    context.fillRect(box.left, box.top, width > 2 ? width - 1 : width, height);
    return;
  }
  context.save();
  context.beginPath();
  /** @type {any} */ (context).roundRect(box.left, box.top, width - 1, height, 4);
  context.fill();
  context.clip();
  const timeMap = new TimeMap(bar.span);
  const timeAt = (/** @type {number} */ x) => Math.max(0, timeMap.shownTime(frameAt(x) - bar.span.start - shift));
  const wave = waveHeight(bar, height);
  if (["video", "image"].includes(bar.keys.type) && !bar.keys.numbered) {
    drawPictures(context, bar, { ...box, bottom: box.bottom - wave }, timeAt, timeMap.secondsPerFrame);
  }
  if (wave > 0) drawSound(context, bar, { ...box, top: box.bottom - wave }, timeAt);
  if (shift === 0) drawFades(context, bar, box);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Bar} bar
 * @param {Box} box
 * @param {(x: number) => number} timeAt
 * @param {number} secondsPerFrame
 */
function drawPictures(context, { keys, from, span }, { left, right, top, bottom }, timeAt, secondsPerFrame) {
  const at = (/** @type {number} */ time, /** @type {number} */ slack) => (
    cachedFetch("thumbnail", { file: fileOf(keys.src), time, slack, ...THUMBNAIL }, stripDrawing)
  );
  const first = at(0, 0);
  if (!first) return;
  const tile = Math.max(8, ((bottom - top) * first.width) / first.height);
  // Times come in powers of two, so that zooming and trimming find most thumbnails at hand.
  const grain = 2 ** Math.floor(Math.log2((tile / view.scale) * secondsPerFrame || FREEZE_GRAIN));
  for (let x = xOf(from) + tile * Math.floor((left - xOf(from)) / tile); x < right; x += tile) {
    const time = span.source ? grain * Math.round(timeAt(x) / grain) : 0;
    context.drawImage((time > 0 && at(time, grain)) || first, x, top, tile, bottom - top);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Bar} bar
 * @param {Box} box
 * @param {(x: number) => number} timeAt
 */
function drawSound(context, bar, { left, right, top, bottom }, timeAt) {
  const peaks = cachedFetch("waveform", { file: fileOf(bar.keys.src) }, stripDrawing);
  const gainAt = (/** @type {number} */ x) => volumeAt(bar, frameAt(x)) * fadeAt(bar, frameAt(x));
  const area = { left, right, bottom, height: bottom - top };
  if (peaks) drawPeaks(context, peaks, area, (x) => timeAt(x) * PEAKS_PER_SECOND, gainAt);
  if (bar.keys.type !== "audio" && !bar.span.gains) return;
  context.strokeStyle = "#b8ffe4";
  context.beginPath();
  for (let x = left; x < right + 2; x += 2)
    context.lineTo(x, bottom - area.height * heightOfVolume(volumeAt(bar, frameAt(x))));
  context.stroke();
}

/**
 * @param {number} volume
 * @returns {number} As a share of the waveform's height.
 */
export function heightOfVolume(volume) {
  return Math.min(1, volume / LOUDEST);
}

/**
 * @param {Bar} bar
 * @param {number} frame
 * @returns {number}
 */
export function volumeAt({ span: { gains, start, end }, keys }, frame) {
  if (!gains) return typeof keys.volume === "number" ? keys.volume : 1;
  return gains[Math.round(clamped((frame - start) / (end - start || 1), 0, 1) * (gains.length - 1))];
}

/**
 * @param {Bar} bar
 * @param {number} frame
 * @returns {number}
 */
function fadeAt({ span: { fadeIn, fadeOut } }, frame) {
  const share = (/** @type {number[]} */ [from, to]) => clamped((frame - from) / (to - from || 1), 0, 1);
  return (fadeIn ? share(fadeIn) : 1) * (fadeOut ? 1 - share(fadeOut) : 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Bar} bar
 * @param {Box} box
 */
function drawFades(context, { span: { fadeIn, fadeOut } }, { top, bottom }) {
  context.fillStyle = "#0000008c";
  context.strokeStyle = "#ffffffb3";
  for (const [silent, full] of [fadeIn, fadeOut && [fadeOut[1], fadeOut[0]]].flatMap((fade) => (fade ? [fade] : []))) {
    context.beginPath();
    context.moveTo(xOf(silent), bottom);
    context.lineTo(xOf(full), top);
    context.stroke();
    context.lineTo(xOf(silent), top);
    context.fill();
  }
}
