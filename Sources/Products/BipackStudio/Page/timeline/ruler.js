import { store } from "../core/store.js";
import { clock } from "../core/formatting.js";
import { frameAt, RULER_HEIGHT, sharpContext, view, xOf } from "./view.js";

const LEAST_LABEL_GAP = 72;
const SECONDS = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];
const COPIED = { color: "#4cd08f", height: 3 };

/** @param {HTMLCanvasElement} canvas */
export function drawRuler(canvas) {
  const context = sharpContext(canvas, view.width, RULER_HEIGHT);
  const { fps } = store.project;
  const step = SECONDS.find((seconds) => seconds * fps * view.scale >= LEAST_LABEL_GAP) ?? SECONDS[SECONDS.length - 1];
  const decimals = step < 0.1 ? 2 : step < 1 ? 1 : 0;
  const style = getComputedStyle(canvas);
  context.font = `10px ${style.fontFamily}`;
  context.fillStyle = style.color;
  for (let mark = Math.max(0, Math.floor(frameAt(0) / fps / step)); xOf(mark * step * fps) < view.width; mark++) {
    const x = (/** @type {number} */ part) => Math.round(xOf((mark + part / 5) * step * fps));
    context.globalAlpha = 1;
    context.fillText(clock(mark * step, decimals), x(0) + 5, 14);
    context.globalAlpha = 0.45;
    context.fillRect(x(0), 6, 1, RULER_HEIGHT);
    for (const part of [1, 2, 3, 4]) context.fillRect(x(part), RULER_HEIGHT - 7, 1, 7);
  }
  context.globalAlpha = 1;
  drawCopied(context);
}

/** @param {CanvasRenderingContext2D} context */
function drawCopied(context) {
  const { copying, project } = store;
  context.fillStyle = COPIED.color;
  for (const { start, end } of copying?.revision === project.revision ? copying.ranges : []) {
    context.fillRect(xOf(start), RULER_HEIGHT - COPIED.height, (end - start) * view.scale, COPIED.height);
  }
}
