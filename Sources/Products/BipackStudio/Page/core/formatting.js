/** @type {Record<string, string | undefined>} Where the page's English is not that of the format. */
const TITLES = {
  color: "Colour", colorAdjust: "Colour adjust", center: "Centre", src: "File",
  lut: "LUT", hlg: "HLG", pq: "PQ", q: "Q", audio: "Sound", image: "Picture", subtitles: "Captions",
  sdr: "SDR",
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
 * @param {number} [decimals]
 * @returns {string} Such as 1:05 or 1:05.400, which a project and every field take for that same time.
 */
export function clock(seconds, decimals = 0) {
  const exact = rounded(seconds, decimals);
  const minutes = Math.floor(exact / 60);
  const rest = (exact - 60 * minutes).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return minutes < 60
    ? `${minutes}:${rest}`
    : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

/**
 * @param {number} frame
 * @param {number} fps
 * @returns {string} To the millisecond, which is near enough to count as exactly that frame.
 */
export function timecode(frame, fps) {
  return clock(frame / fps, 3);
}

/**
 * @param {number} share
 * @returns {string} A share that is not all or nothing is never rounded to that.
 */
export function percent(share) {
  return `${share > 0 && share < 1 ? clamped(Math.round(100 * share), 1, 99) : 100 * share}%`;
}

/**
 * @param {number[]} levels From 0 to 255.
 * @returns {string} Two hexadecimal digits for each.
 */
export function hexDigits(levels) {
  return levels.map((level) => Math.round(level).toString(16).padStart(2, "0")).join("");
}
