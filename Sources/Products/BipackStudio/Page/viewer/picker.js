import { byId, element, paint } from "../core/dom.js";
import { fetchInBackground } from "../core/background.js";
import { hexDigits } from "../core/formatting.js";
import { store } from "../core/store.js";
import { layerOf, pathString } from "../editing/document.js";
import { effectsOf } from "../editing/effects.js";
import { setting } from "../editing/values.js";
import { pause } from "./player.js";

/** @typedef {import("../core/types.js").Path} Path */

/** The side of the square that is averaged, against noise. */
const PATCH = 5;

/**
 * Lets the user pick a colour from the picture.
 * @param {Path} path What it is for. An effect's colour is picked from the layer as it reaches that effect.
 * @returns {Promise<string | null>}
 */
export async function pickColor(path) {
  pause();
  const { width, height } = /** @type {HTMLCanvasElement} */ (byId("picture"));
  const bitmap = await fetchInBackground("trial", { ...isolating(path), frame: store.playhead, width, height });
  if (!bitmap) return null;
  const canvas = element("canvas");
  paint(canvas, bitmap);
  const picker = element("div", { class: "picker" }, canvas, element("p", {}, "Click the colour. Esc cancels."));
  byId("screen").append(picker);
  return new Promise((resolve) => {
    const stop = new AbortController();
    const finish = (/** @type {Event} */ event, /** @type {string | null} */ color) => {
      event.stopPropagation();
      stop.abort();
      picker.remove();
      resolve(color);
    };
    const first = { capture: true, signal: stop.signal };
    window.addEventListener("pointerdown", (event) => {
      finish(event, event.target === canvas ? colorAt(canvas, event) : null);
    }, first);
    window.addEventListener("keydown", (event) => event.key === "Escape" && finish(event, null), first);
  });
}

/**
 * @param {Path} path
 * @returns {{operations: import("../core/types.js").Operation[], isolated?: string}}
 */
function isolating(path) {
  const layer = layerOf(path);
  if (path[layer.length] !== "effects") return { operations: [] };
  const earlier = effectsOf(layer).slice(0, Number(path[layer.length + 1]));
  return { operations: [setting([...layer, "effects"], earlier)], isolated: pathString(layer) };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PointerEvent} event
 * @returns {string}
 */
function colorAt(canvas, event) {
  const factor = canvas.width / canvas.clientWidth;
  const [x, y] = [event.offsetX, event.offsetY].map((offset) => Math.round(offset * factor - PATCH / 2));
  const { data } = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(x, y, PATCH, PATCH);
  // What lies outside the picture is transparent, and so does not count.
  const sums = [0, 1, 2, 3].map((part) => data.reduce((sum, value, at) => sum + (at % 4 === part ? value : 0), 0));
  return `#${hexDigits(sums.slice(0, 3).map((sum) => (255 * sum) / sums[3]))}`;
}
