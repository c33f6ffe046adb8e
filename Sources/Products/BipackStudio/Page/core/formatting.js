/** @type {Record<string, string | undefined>} Where the page's English is not that of the format. */
const TITLES = {
  color: "Colour", colorAdjust: "Colour adjust", center: "Centre", src: "File", lut: "LUT",
  sdr: "SDR", hlg: "HLG", pq: "PQ",
};

/**
 * `clipBlack` as "Clip black".
 * @param {string} name
 * @returns {string}
 */
export function titleOf(name) {
  const rest = name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return TITLES[name] ?? name.charAt(0).toUpperCase() + rest;
}

/**
 * @param {string} path
 * @returns {string}
 */
export function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * @param {number} number
 * @param {number} [decimals]
 * @returns {number}
 */
export function rounded(number, decimals = 3) {
  return Number(number.toFixed(decimals));
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamped(number, least, most) {
  return Math.max(least, Math.min(most, number));
}

/**
 * @param {number} seconds
 * @returns {string} Such as 1:05.
 */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/**
 * @param {number} frame
 * @param {number} fps
 * @returns {string} Minutes, seconds and the frame within that second, such as 1:05:12.
 */
export function timecode(frame, fps) {
  const second = Math.floor(frame / fps + 1e-6);
  return `${clock(second)}:${String(frame - Math.ceil(second * fps - 1e-6)).padStart(2, "0")}`;
}
