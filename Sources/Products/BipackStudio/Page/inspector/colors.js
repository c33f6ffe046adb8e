import { element } from "../core/dom.js";
import { hexDigits } from "../core/formatting.js";

/** Colours of CSS as a swatch takes them: six hexadecimal digits, with the alpha apart. */

const parser = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));

/**
 * @param {string} written What is no colour counts as black.
 * @returns {{rgb: string, alpha: string}} Such as `#ff0000` and `80`.
 */
export function hexOf(written) {
  parser.fillStyle = "#000000";
  parser.fillStyle = written;
  // A canvas gives an opaque colour back as #rrggbb, and any other as rgba().
  if (parser.fillStyle.startsWith("#")) return { rgb: parser.fillStyle, alpha: "ff" };
  const [red, green, blue, alpha] = (parser.fillStyle.match(/[\d.]+/g) ?? []).map(Number);
  return { rgb: `#${hexDigits([red, green, blue])}`, alpha: hexDigits([255 * alpha]) };
}

/**
 * @param {unknown} old
 * @returns {string} The digits of alpha that a newly chosen colour takes over. None if that would hide it.
 */
export function keptAlpha(old) {
  const { alpha } = hexOf(String(old));
  return alpha === "ff" || alpha === "00" ? "" : alpha;
}
