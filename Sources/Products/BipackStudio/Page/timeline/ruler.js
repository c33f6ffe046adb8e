import { store } from "../core/store.js";
import { clock, timecode } from "../core/formatting.js";
import { frameAt, RULER_HEIGHT, sharpContext, view, xOf } from "./view.js";

const LEAST_LABEL_GAP = 64;
const SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];

/** @param {HTMLCanvasElement} canvas */
export function drawRuler(canvas) {
  const context = sharpContext(canvas, view.width, RULER_HEIGHT);
  const { fps } = store.project;
  const frames = [1, 2, 5, 10].filter((count) => count < fps / 2);
  const steps = [...frames, ...SECONDS.map((seconds) => seconds * fps)];
  const step = steps.find((count) => count * view.scale >= LEAST_LABEL_GAP) ?? steps[steps.length - 1];
  const parts = step < fps ? Math.min(step, 5) : 5;
  const style = getComputedStyle(canvas);
  context.font = `10px ${style.fontFamily}`;
  context.fillStyle = style.color;
  for (let mark = Math.max(0, Math.floor(frameAt(0) / step)); xOf(mark * step) < view.width; mark++) {
    const x = Math.round(xOf(mark * step));
    context.globalAlpha = 1;
    context.fillText(step < fps ? timecode(mark * step, fps) : clock(Math.round((mark * step) / fps)), x + 5, 14);
    context.globalAlpha = 0.45;
    context.fillRect(x, 6, 1, RULER_HEIGHT);
    for (let part = 1; part < parts; part++) {
      context.fillRect(Math.round(xOf((mark + part / parts) * step)), RULER_HEIGHT - 4, 1, 4);
    }
  }
}
