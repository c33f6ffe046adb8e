import { cachedFetch } from "../core/background.js";
import { store } from "../core/store.js";
import { plainText } from "../editing/document.js";
import { TimeMap } from "../editing/time-map.js";
import { frameAt, sharpContext, view, xOf } from "./view.js";

/** The thumbnails and the waveform inside a clip. */

/** @typedef {import("../core/types.js").Span} Span */
/** @typedef {import("../core/types.js").Value} Value */
/** @typedef {{context: CanvasRenderingContext2D, left: number, width: number, file: string}} Strip */

const HEIGHT = 34;
const WAVE_UNDER_PICTURES = 11;
const PEAKS_PER_SECOND = 100;
/** How many seconds a thumbnail of a freeze may be off. */
const FREEZE_GRAIN = 1 / 32;

/** Counts the drawings of the timeline. A thumbnail that the latest has not asked for is not fetched. */
export const stripDrawing = { generation: 0, redraw() {} };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Value} layer
 * @param {Span} span
 * @param {number} left Where the canvas begins in the lanes.
 * @param {number} width
 */
export function drawStrip(canvas, layer, span, left, width) {
  const strip = { context: sharpContext(canvas, width, HEIGHT), left, width, file: sourceOf(layer) };
  const wave = !span.hasSound ? 0 : layer.type === "audio" ? HEIGHT : WAVE_UNDER_PICTURES;
  const timeMap = new TimeMap(span);
  const timeAt = (/** @type {number} */ x) => timeMap.shownTime(Math.max(0, frameAt(x) - span.start));
  if (["video", "image"].includes(layer.type) && !layer.numbered) drawPictures(strip, span, HEIGHT - wave, timeAt);
  if (wave > 0) drawWave(strip, wave, timeAt);
}

/**
 * @param {Value} layer
 * @returns {string} With its variables filled in.
 */
function sourceOf(layer) {
  const { variables = {} } = store.project.document;
  return plainText(String(layer.src).replace(/\{\{ *(\w+) *\}\}/g, (whole, name) => variables[name] ?? whole));
}

/**
 * @param {Strip} strip
 * @param {Span} span
 * @param {number} height
 * @param {(x: number) => number} timeAt
 */
function drawPictures({ context, left, width, file }, span, height, timeAt) {
  const at = (/** @type {number} */ time, /** @type {number} */ slack) => (
    cachedFetch("thumbnail", { file, time, slack, width: 8 * HEIGHT, height: 2 * HEIGHT }, stripDrawing)
  );
  const first = at(0, 0);
  if (!first) return;
  const tile = Math.max(8, (height * first.width) / first.height);
  // Times come in powers of two, so that zooming and trimming find most thumbnails at hand.
  const grain = 2 ** Math.floor(Math.log2((tile / view.scale) * new TimeMap(span).secondsPerFrame || FREEZE_GRAIN));
  const origin = xOf(span.start);
  for (let x = origin + tile * Math.floor((left - origin) / tile); x < left + width; x += tile) {
    const time = grain * Math.round(timeAt(x) / grain);
    context.drawImage((time > 0 && at(time, grain)) || first, x - left, 0, tile, height);
  }
}

/**
 * @param {Strip} strip
 * @param {number} height
 * @param {(x: number) => number} timeAt
 */
function drawWave({ context, left, width, file }, height, timeAt) {
  /** @type {Uint8Array | null} */
  const peaks = cachedFetch("waveform", { file }, stripDrawing);
  context.fillStyle = "#ffffff8c";
  for (let x = 0; peaks && x < width; x++) {
    const [from, to] = [x, x + 1].map((edge) => Math.floor(timeAt(left + edge) * PEAKS_PER_SECOND));
    const peak = peaks.subarray(from, Math.max(from + 1, to)).reduce((a, b) => Math.max(a, b), 0);
    // The square root makes quiet sound visible.
    const size = Math.max(1, (height - 2) * Math.sqrt(peak / 255));
    context.fillRect(x, HEIGHT - (height + size) / 2, 1, size);
  }
}
