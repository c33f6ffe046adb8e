import { store } from "../core/store.js";
import { cutOf, layersIn, nameOf, parentOf, pathString, spanOf, valueAt } from "../editing/document.js";
import { animationsByLayer } from "../editing/values.js";
import { view } from "./view.js";

/** Arranges the layers in rows. A sequence is one row, and so are neighbours of one type that never show together. */

/** @typedef {import("../core/types.js").Path} Path */

/**
 * @typedef {object} Bar One layer.
 * @property {string} key
 * @property {Path} path
 * @property {string} name
 * @property {import("../core/types.js").Value} keys
 * @property {import("../core/types.js").Span} span
 * @property {number} from Where it is drawn from and to. In a transition that is the middle.
 * @property {number} to
 * @property {number[]} keyframes
 * @property {Bar} [before] In a sequence.
 *
 * @typedef {object} Row
 * @property {string} key
 * @property {"main" | "sequence" | "lane"} kind
 * @property {string} type Of its layers.
 * @property {Path[]} layers What its label stands for: its sequence, or its layers.
 * @property {Bar[]} bars
 * @property {number} depth
 * @property {number} top
 * @property {number} height
 */

const HEIGHTS = { main: 54, footage: 42, other: 34 };

/** @returns {Row[]} From the top down. Sound has no place in the stack, and comes last. */
export function arrangeRows() {
  const animations = animationsByLayer();
  const all = rowsIn([], 0, animations);
  const isSound = (/** @type {Row} */ row) => row.type === "audio" && row.depth === 0;
  const empty = store.project.mainTrack === null ? [newRow("main", "video", [], [], 0)] : [];
  const rows = [...all.filter((row) => !isSound(row)), ...empty, ...all.filter(isSound)];
  rows.forEach((row, at) => (row.top = at === 0 ? 0 : rows[at - 1].top + rows[at - 1].height));
  return rows;
}

/**
 * @param {Path} parent
 * @param {number} depth
 * @param {Map<string, string[]>} animations
 * @returns {Row[]}
 */
function rowsIn(parent, depth, animations) {
  /** @type {Row[]} */
  const rows = [];
  for (const layer of layersIn(parent).reverse()) {
    const isMain = depth === 0 && layer[1] === store.project.mainTrack;
    const { type } = valueAt(layer);
    const bar = barOf(layer, animations);
    const last = rows[rows.length - 1];
    if (type === "sequence" && bar) {
      rows.push(...sequenceRows(layer, isMain ? "main" : "sequence", depth, animations));
    } else if (bar && !isMain && last?.kind === "lane" && last.depth === depth && hasRoom(last, bar)) {
      last.layers.push(layer);
      last.bars[bar.to <= last.bars[0].from ? "unshift" : "push"](bar);
    } else {
      rows.push(newRow(isMain ? "main" : "lane", type, [layer], bar ? [bar] : [], depth));
    }
    if (type === "group" && view.openGroups.has(pathString(layer))) rows.push(...rowsIn(layer, depth + 1, animations));
  }
  return rows;
}

/**
 * @param {Row} row
 * @param {Bar} bar
 * @returns {boolean}
 */
function hasRoom({ type, bars }, bar) {
  return type === bar.keys.type && bars.length > 0 && (bar.to <= bars[0].from || bar.from >= bars[bars.length - 1].to);
}

/**
 * A clip that is turned off has no time, and so gets a row of its own.
 * @param {Path} sequence
 * @param {Row["kind"]} kind
 * @param {number} depth
 * @param {Map<string, string[]>} animations
 * @returns {Row[]}
 */
function sequenceRows(sequence, kind, depth, animations) {
  const clips = layersIn(sequence);
  const bars = clips.flatMap((clip) => barOf(clip, animations) ?? []);
  bars.forEach((bar, at) => {
    bar.before = bars[at - 1];
    if (bar.before && bar.span.overlap) bar.from = bar.before.to = cutOf(bar.span);
  });
  const inner = bars
    .filter(({ key }) => view.openGroups.has(key))
    .flatMap(({ path, keys }) =>
      keys.type === "sequence"
        ? sequenceRows(path, "sequence", depth + 1, animations)
        : rowsIn(path, depth + 1, animations),
    );
  const off = clips
    .filter((clip) => !spanOf(clip))
    .map((clip) => newRow("lane", valueAt(clip).type, [clip], [], depth + 1));
  const type = bars.length > 0 && bars.every(({ keys }) => keys.type === "audio") ? "audio" : "video";
  return [newRow(kind, type, [sequence], bars, depth), ...inner, ...off];
}

/**
 * @param {Row["kind"]} kind
 * @param {string} type
 * @param {Path[]} layers
 * @param {Bar[]} bars
 * @param {number} depth
 * @returns {Row}
 */
function newRow(kind, type, layers, bars, depth) {
  const height = HEIGHTS[kind === "main" ? "main" : ["video", "audio"].includes(type) && bars[0] ? "footage" : "other"];
  return { key: kind === "main" ? "main" : pathString(layers[0]), kind, type, layers, bars, depth, top: 0, height };
}

/**
 * @param {Path} path
 * @param {Map<string, string[]>} animations
 * @returns {Bar | undefined} Undefined for a layer that is turned off.
 */
function barOf(path, animations) {
  const key = pathString(path);
  const span = store.project.spans[key];
  if (!span) return undefined;
  const frames = new Set((animations.get(key) ?? []).flatMap((value) => store.project.keyframes[value] ?? []));
  const keyframes = [...frames].filter((frame) => span.start <= frame && frame <= span.end).sort((a, b) => a - b);
  return { key, path, name: nameOf(path), keys: valueAt(path), span, from: span.start, to: span.end, keyframes };
}

/**
 * @param {Row} row
 * @returns {Path | "main"} What a layer goes into that is dropped on the row.
 */
export function parentOfRow({ kind, layers }) {
  return kind === "main" ? "main" : kind === "sequence" ? layers[0] : parentOf(layers[0]);
}

/**
 * @param {number} y From the first row's top.
 * @returns {Row | undefined}
 */
export function rowAt(y) {
  return view.rows.find(({ top, height }) => top <= y && y < top + height);
}

/**
 * @param {string} key
 * @returns {{row: Row, bar: Bar} | undefined}
 */
export function findBar(key) {
  const row = view.rows.find(({ bars }) => bars.some((bar) => bar.key === key));
  const bar = row?.bars.find((each) => each.key === key);
  return row && bar && { row, bar };
}
