import { store } from "../core/store.js";
import { view } from "./view.js";

const SNAP_PIXELS = 7;

/**
 * Makes a function that pulls a drag to the playhead, the marks and the edges of other layers.
 * @param {number[]} edges The frames of what is dragged.
 * @param {string[]} [own] The keys of the bars that are dragged.
 * @returns {(shift: number) => number} In whole frames.
 */
export function snapper(edges, own = []) {
  const dragged = new Set(own);
  const others = view.rows.flatMap(({ bars }) => bars).filter(({ key }) => !dragged.has(key));
  const marks = [0, store.playhead, ...Object.values(store.marks), ...others.flatMap(({ from, to }) => [from, to])];
  const shifts = marks.flatMap((mark) => edges.map((edge) => mark - edge));
  return (shift) => {
    const miss = (/** @type {number} */ other) => Math.abs(other - shift);
    const nearest = shifts.reduce((best, other) => (miss(other) < miss(best) ? other : best), Infinity);
    return store.snaps && miss(nearest) * view.scale <= SNAP_PIXELS ? nearest : Math.round(shift);
  };
}
