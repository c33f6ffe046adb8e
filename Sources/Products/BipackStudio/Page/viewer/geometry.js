/** @typedef {import("../core/types.js").Point} Point */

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
 * @param {Point[]} corners Of a parallelogram, in order.
 * @param {Point} point
 * @returns {boolean}
 */
export function contains([origin, right, , below], point) {
  return along(minus(point, origin), [minus(right, origin), minus(below, origin)]).every((s) => s >= 0 && s <= 1);
}

/**
 * @param {Point[]} corners
 * @returns {number}
 */
export function area([origin, right, , below]) {
  return Math.abs(cross(minus(right, origin), minus(below, origin)));
}

/**
 * @param {Point} vector
 * @returns {number} Clockwise from the right.
 */
export function degrees([x, y]) {
  return (Math.atan2(y, x) * 180) / Math.PI;
}
