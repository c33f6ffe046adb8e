import { byId, drag, element, fill, fillByKey, setText } from "../core/dom.js";
import { clamped } from "../core/formatting.js";
import { set, store, watch } from "../core/store.js";
import { markedRange } from "../editing/cutting.js";
import { layerOf, pathString, valueAt } from "../editing/document.js";
import { watchCopying } from "./copying.js";
import { drawRow, rowElement } from "./lane.js";
import { watchPointer } from "./pointer.js";
import { arrangeRows, findBar } from "./rows.js";
import { drawRuler } from "./ruler.js";
import { stripDrawing } from "./strips.js";
import { toolbar } from "./toolbar.js";
import { fittedScale, fullWidth, RULER_HEIGHT, view, xOf } from "./view.js";
import { LABELS, scroller, scrollTo, spacer, turnWheel } from "./zooming.js";

/** Above the first row, where a layer can be dropped to lie on top. */
const HEADROOM = 10;
const LEAST_HEIGHT = 140;
const HEIGHT_STEP = 24;

const ruler = element("canvas", { id: "ruler" });
const tracks = element("div", { class: "tracks" });
const playhead = element("div", { class: "playhead" });
const beyond = element("div", { class: "beyond" });
const marked = element("div", { class: "marked" });
const marker = element("div", { class: "marker" });
const tip = element("div", { class: "tip" });
const marquee = element("div", { class: "marquee", hidden: "" });
const overlay = element("div", { class: "overlay" }, beyond, marked, marker, playhead);
const viewport = element("div", { class: "window" }, tracks, element("div", { class: "head" }, ruler), overlay);

let isRedrawDue = false;
let revealsSelection = false;
/** What the rows were arranged for, and the project that the scale was fitted to. */
let arrangedFor = "";
let fittedFor = "";

export function mountTimeline() {
  spacer.append(viewport);
  fill(byId("timeline"), splitter(), toolbar(), scroller, tip, marquee);
  view.redraw = redraw;
  view.origin = () => {
    const { left, top } = scroller.getBoundingClientRect();
    return [left + LABELS, top + RULER_HEIGHT + HEADROOM - scroller.scrollTop];
  };
  scroller.addEventListener("scroll", redraw);
  scroller.addEventListener("wheel", turnWheel, { passive: false });
  watchPointer(viewport, marquee);
  watchCopying();
  new ResizeObserver(redraw).observe(scroller);
  watch(["project", "marks", "copying", "keyframe", "tool"], redraw);
  watch(["playhead"], followPlayhead);
  let selection = "";
  watch(["selection"], () => {
    revealsSelection = revealsSelection || JSON.stringify(store.selection) !== selection;
    selection = JSON.stringify(store.selection);
    redraw();
  });
}

/** @returns {HTMLElement} The edge by which the timeline is made higher or lower. */
function splitter() {
  const attributes = { class: "splitter", role: "separator", tabindex: 0, "aria-label": "Height of the timeline" };
  const node = element("div", attributes);
  const resize = (/** @type {number} */ height) => {
    document.body.style.setProperty("--timeline", `${clamped(height, LEAST_HEIGHT, 0.7 * window.innerHeight)}px`);
  };
  node.addEventListener("pointerdown", (press) => drag(press, ({ clientY }) => resize(window.innerHeight - clientY)));
  node.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.stopPropagation();
    resize(byId("timeline").offsetHeight + (event.key === "ArrowUp" ? HEIGHT_STEP : -HEIGHT_STEP));
  });
  return node;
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
  if (revealsSelection) openGroupsAroundSelection();
  const state = JSON.stringify([store.project.serial, [...view.openGroups]]);
  if (state !== arrangedFor && !view.isFrozen) [view.rows, arrangedFor] = [arrangeRows(), state];
  measure();
  if (revealsSelection && !view.preview) revealSelection();
  revealsSelection = false;
  const [top, bottom] = [scroller.scrollTop - HEADROOM, scroller.scrollTop + scroller.clientHeight];
  const selected = new Set(store.selection.map(pathString));
  stripDrawing.generation++;
  tracks.style.top = `${RULER_HEIGHT - top}px`;
  const shown = view.rows.filter((row) => row.top < bottom && row.top + row.height > top);
  fillByKey(tracks, shown, rowElement, (node, row) => drawRow(node, row, selected));
  viewport.dataset.tool = store.tool;
  viewport.dataset.revision = view.isFrozen ? "" : String(store.project.revision);
  drawRuler(ruler);
  drawOverlay(RULER_HEIGHT - top);
}

/** It zooms out when the film outgrows it, and never in by itself, so that bars stay where the user left them. */
function measure() {
  const { name, hasDuration } = store.project;
  const last = view.rows[view.rows.length - 1];
  view.width = Math.max(1, scroller.clientWidth - LABELS);
  if (fittedFor !== `${name} ${hasDuration}`) Object.assign(view, { scale: fittedScale(), showsAll: true });
  if (view.showsAll && !view.preview && store.project.frameCount * view.scale > 0.95 * view.width)
    view.scale = fittedScale();
  fittedFor = `${name} ${hasDuration}`;
  spacer.style.width = `${LABELS + (view.showsAll ? view.width : fullWidth())}px`;
  spacer.style.height = `${RULER_HEIGHT + HEADROOM + last.top + last.height}px`;
  Object.assign(viewport.style, { width: `${scroller.clientWidth}px`, height: `${scroller.clientHeight}px` });
  view.scrolled = scroller.scrollLeft;
}

/** @param {number} rowsTop Where the first row is in the window. */
function drawOverlay(rowsTop) {
  const range = markedRange();
  const { marker: drop, tip: hint } = view.preview ?? {};
  beyond.hidden = !store.project.hasDuration;
  beyond.style.left = `${Math.max(0, xOf(store.project.frameCount))}px`;
  marked.hidden = !range;
  if (range)
    Object.assign(marked.style, {
      left: `${xOf(range.start)}px`,
      width: `${(range.end - range.start) * view.scale}px`,
    });
  marker.hidden = !drop;
  if (drop) {
    const across =
      drop.frame === undefined ? { left: "0", width: "100%" } : { left: `${xOf(drop.frame)}px`, width: "0" };
    Object.assign(marker.style, { top: `${rowsTop + drop.top}px`, height: `${drop.height}px`, ...across });
  }
  tip.hidden = !hint;
  if (hint) Object.assign(tip.style, { left: `${hint.x}px`, top: `${hint.y}px` });
  setText(tip, hint?.text ?? "");
  placePlayhead();
}

function placePlayhead() {
  playhead.style.transform = `translateX(${xOf(store.playhead)}px)`;
  playhead.style.width = `${view.scale > 6 ? view.scale : 0}px`;
}

function followPlayhead() {
  const x = xOf(store.playhead);
  if (x < 0 || x > view.width) scrollTo(view.scrolled + x - view.width / 10);
  if (store.keyframe !== null && Math.abs(store.keyframe - store.playhead) > 1) set("keyframe", null);
  placePlayhead();
}

function openGroupsAroundSelection() {
  const layer = layerOf(store.selection[0] ?? []);
  for (let length = 2; length < layer.length; length += 2) {
    const outer = layer.slice(0, length);
    const isTrack = valueAt(outer).type === "sequence" && valueAt(layer.slice(0, length - 2)).type !== "sequence";
    if (!isTrack) view.openGroups.add(pathString(outer));
  }
}

function revealSelection() {
  const found = store.selection.length === 1 && findBar(pathString(layerOf(store.selection[0])));
  if (!found) return;
  const { row, bar } = found;
  const least = row.top + row.height + RULER_HEIGHT + HEADROOM - scroller.clientHeight;
  scroller.scrollTop = Math.min(row.top, Math.max(least, scroller.scrollTop));
  if (xOf(bar.to) < 0 || xOf(bar.from) > view.width) scrollTo(view.scrolled + xOf(bar.from) - view.width / 10);
}
