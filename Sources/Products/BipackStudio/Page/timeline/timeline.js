import { byId, drag, element, fill } from "../core/dom.js";
import { tool } from "../core/icons.js";
import { set, store, watch } from "../core/store.js";
import { pathString, placeOf, valueAt, written } from "../editing/document.js";
import { canSplit, copyLayer, moveLayer, removeLayer, splitLayer } from "../editing/layers.js";
import { pause, seek } from "../viewer/player.js";
import { drawRuler } from "./ruler.js";
import { stripDrawing } from "./strips.js";
import { track } from "./track.js";
import { frameAt, fullWidth, ROW_HEIGHT, RULER_HEIGHT, setScale, view, xOf } from "./view.js";

/** @typedef {import("../core/types.js").Path} Path */

const ZOOM_STEP = 1.6;

const ruler = element("canvas", { id: "ruler" });
const tracks = element("div", { class: "tracks" });
const playhead = element("div", { class: "playhead" });
const beyond = element("div", { class: "beyond" });
const lanes = element("div", { class: "overlay" }, beyond, playhead);
/** Only what is in view is drawn, into a viewport that stays put while a spacer of the full size scrolls under it. */
const viewport = element("div", { class: "window" }, tracks, element("div", { class: "head" }, ruler), lanes);
const spacer = element("div", {}, viewport);
const scroller = element("div", { class: "scroller" }, spacer);
let isRedrawDue = false;

export function mountTimeline() {
  fill(byId("timeline"), toolbar(), scroller);
  stripDrawing.redraw = redraw;
  scroller.addEventListener("scroll", redraw);
  scroller.addEventListener("wheel", zoomByWheel, { passive: false });
  viewport.addEventListener("pointerdown", scrub);
  new ResizeObserver(redraw).observe(scroller);
  watch(["project"], redraw);
  watch(["selection"], revealSelection);
  watch(["playhead"], followPlayhead);
}

/** @returns {HTMLElement} */
function toolbar() {
  /** @typedef {(layer: Path) => unknown} OfLayer */
  /** @type {[icon: string, label: string, key: string, act: OfLayer, can?: OfLayer][]} */
  const table = [
    ["split", "Split at the playhead", "S", splitLayer, canSplit],
    ["copy", "Duplicate", "Ctrl+D", copyLayer],
    ["up", "Bring forward", "]", (layer) => moveLayer(layer, placeOf(layer) + 1), hasLayerAbove],
    ["down", "Send back", "[", (layer) => moveLayer(layer, placeOf(layer) - 1), placeOf],
    ["trash", "Delete", "Delete", removeLayer],
  ];
  const tools = table.map(([name, label, key, act, can = () => true]) => {
    const button = tool(name, label, () => store.selection && act(store.selection), key);
    watch(["selection", "playhead", "project"], () => (button.disabled = !store.selection || !can(store.selection)));
    return button;
  });
  return element(
    "div", { class: "toolbar" }, ...tools, element("span"),
    tool("minus", "Zoom out", () => zoom(1 / ZOOM_STEP)),
    tool("fit", "Show all", () => zoom(0)),
    tool("plus", "Zoom in", () => zoom(ZOOM_STEP)),
  );
}

/**
 * @param {Path} layer
 * @returns {boolean}
 */
function hasLayerAbove(layer) {
  return placeOf(layer) + 1 < written(layer.slice(0, -1)).length;
}

/**
 * @param {Path} [parent]
 * @returns {Path[]} From the top down, with the layers of open groups.
 */
function rowsOf(parent = []) {
  const layers = [...(valueAt(parent).layers ?? []).keys()].reverse().map((place) => [...parent, "layers", place]);
  return layers.flatMap((layer) => [layer, ...(view.openGroups.has(pathString(layer)) ? rowsOf(layer) : [])]);
}

function redraw() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  requestAnimationFrame(() => {
    isRedrawDue = false;
    draw();
  });
}

function draw() {
  const rows = rowsOf();
  measure(rows.length);
  const first = Math.floor(scroller.scrollTop / ROW_HEIGHT);
  const shown = rows.slice(first, first + Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 1);
  stripDrawing.generation++;
  tracks.style.top = `${RULER_HEIGHT + first * ROW_HEIGHT - scroller.scrollTop}px`;
  fill(tracks, ...shown.map((layer) => track(layer, { rows, redraw })));
  drawRuler(ruler);
  beyond.style.left = `${Math.max(0, xOf(store.project.frameCount))}px`;
  lanes.hidden = rows.length === 0;
  placePlayhead();
}

/** @param {number} rowCount */
function measure(rowCount) {
  const labels = parseFloat(getComputedStyle(scroller).getPropertyValue("--labels"));
  view.width = Math.max(1, scroller.clientWidth - labels);
  // Under the pointer the scale must not change, though the project's length may.
  if (!view.dragged) setScale(view.isFitted ? 0 : view.scale);
  spacer.style.width = `${labels + fullWidth()}px`;
  spacer.style.height = `${RULER_HEIGHT + rowCount * ROW_HEIGHT}px`;
  Object.assign(viewport.style, { width: `${scroller.clientWidth}px`, height: `${scroller.clientHeight}px` });
  view.scrolled = scroller.scrollLeft;
}

function placePlayhead() {
  playhead.style.transform = `translateX(${xOf(store.playhead)}px)`;
  playhead.style.width = `${view.scale > 4 ? view.scale : 0}px`;
}

function followPlayhead() {
  const x = xOf(store.playhead);
  if (x < 0 || x > view.width) scroller.scrollLeft += x - view.width / 10;
  placePlayhead();
}

function revealSelection() {
  const layer = store.selection ?? [];
  for (let length = 2; length < layer.length; length += 2) view.openGroups.add(pathString(layer.slice(0, length)));
  const rows = rowsOf();
  const top = ROW_HEIGHT * rows.findIndex((row) => pathString(row) === pathString(layer));
  measure(rows.length);
  const least = top + ROW_HEIGHT + RULER_HEIGHT - scroller.clientHeight;
  if (top >= 0) scroller.scrollTop = Math.min(top, Math.max(least, scroller.scrollTop));
  redraw();
}

/**
 * @param {number} factor
 * @param {number} [x] What stays in its place.
 */
function zoom(factor, x = xOf(store.playhead)) {
  const frame = frameAt(x);
  setScale(view.scale * factor);
  measure(rowsOf().length);
  scroller.scrollLeft += xOf(frame) - x;
  redraw();
}

/** @param {WheelEvent} event */
function zoomByWheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(ZOOM_STEP ** (-event.deltaY / 100), event.clientX - ruler.getBoundingClientRect().left);
}

/** @param {PointerEvent} press */
function scrub(press) {
  if (press.button !== 0 || !(press.target instanceof Element) || press.target.closest(".clip, .label")) return;
  const isOnRuler = press.target === ruler;
  // A finger in the lanes scrolls them.
  if (!isOnRuler && press.pointerType === "touch") return;
  if (!isOnRuler) set("selection", null);
  const { left } = ruler.getBoundingClientRect();
  const follow = (/** @type {PointerEvent} */ event) => seek(frameAt(event.clientX - left));
  pause();
  follow(press);
  drag(press, follow);
}
