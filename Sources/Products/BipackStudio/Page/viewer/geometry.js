import { rounded } from "../core/formatting.js";

/** @typedef {import("../core/types.js").Point} Point */
/** @typedef {import("../core/types.js").Value} Value */

/**
 * @param {(axis: number) => number} coordinate
 * @returns {Point}
 */
export function point(coordinate) {
  return [coordinate(0), coordinate(1)];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function plus(a, b) {
  return [a[0] + b[0], a[1] + b[1]];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function minus(a, b) {
  return [a[0] - b[0], a[1] - b[1]];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function between(a, b) {
  return point((axis) => (a[axis] + b[axis]) / 2);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {number}
 */
function cross(a, b) {
  return a[0] * b[1] - a[1] * b[0];
}

/**
 * @param {Point} vector
 * @param {[Point, Point]} axes
 * @returns {Point} How much of each axis makes the vector.
 */
export function along(vector, [x, y]) {
  return [cross(vector, y) / cross(x, y), cross(x, vector) / cross(x, y)];
}

/**
 * @param {import("../core/types.js").Matrix} matrix
 * @param {Point} given
 * @returns {Point}
 */
export function mapped(matrix, [x, y]) {
  const [across, down, depth] = matrix.map((row) => row[0] * x + row[1] * y + row[2]);
  return [across / depth, down / depth];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]} Of the upright rectangle between two points, clockwise from the first.
 */
export function rectangle(from, to) {
  return [from, [to[0], from[1]], to, [from[0], to[1]]];
}

/**
 * @param {Point[]} polygon
 * @param {Point} inner
 * @returns {boolean}
 */
export function contains(polygon, [x, y]) {
  const crossings = polygon.filter((from, at) => {
    const to = polygon[(at + 1) % polygon.length];
    return from[1] <= y !== to[1] <= y && x < from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]);
  });
  return crossings.length % 2 === 1;
}

/**
 * @param {Point} vector
 * @returns {number} Clockwise from the right.
 */
export function degrees([x, y]) {
  return (Math.atan2(y, x) * 180) / Math.PI;
}

/**
 * @param {Value} length As a project writes one.
 * @param {number} whole What a percentage is of.
 * @returns {number}
 */
export function pixelsOf(length, whole) {
  return (parseFloat(length) || 0) * (String(length).endsWith("%") ? whole / 100 : 1);
}

/**
 * A length in the unit that it had. A new one is a percentage, which keeps its place on a canvas of another size.
 * @param {number} pixels
 * @param {number} whole
 * @param {Value} before
 * @returns {Value}
 */
export function lengthLike(pixels, whole, before) {
  const wasPixels = typeof before === "number" || String(before).endsWith("px");
  return wasPixels ? rounded(pixels, 1) : `${rounded((100 * pixels) / whole, 2)}%`;
}

/**
 * @param {Value} pair As a project writes one.
 * @param {Point} whole
 * @returns {Point}
 */
export function pointIn(pair, whole) {
  return point((axis) =>
    Array.isArray(pair) ? pixelsOf(pair[axis], whole[axis]) : pixelsOf(pair, Math.min(...whole)),
  );
}

/**
 * @param {Point} pixels
 * @param {Point} whole
 * @param {Value} before
 * @returns {Value}
 */
export function pairLike(pixels, whole, before) {
  return pixels.map((value, axis) => lengthLike(value, whole[axis], Array.isArray(before) ? before[axis] : before));
}
