import { element } from "../core/dom.js";
import { icon, tool } from "../core/icons.js";
import { set, store } from "../core/store.js";
import { timecode } from "../core/formatting.js";
import { pathString, layerOf, nameOf, pathOf, spanOf, valueAt } from "../editing/document.js";
import { toggleLayer } from "../editing/layers.js";
import { seek } from "../viewer/player.js";
import { dragClip } from "./dragging.js";
import { drawStrip } from "./strips.js";
import { view, xOf } from "./view.js";

/** One row of the timeline: a layer's name, and its clip. */

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {{rows: Path[], redraw: () => void}} Timeline */

const LEAST_WIDTH = 8;
/** A clip that reaches out of view is drawn only this far beyond it. */
const OVERHANG = 16;

/**
 * @param {Path} layer
 * @param {Timeline} timeline
 * @returns {HTMLElement}
 */
export function track(layer, timeline) {
  const dragged = view.dragged?.key === pathString(layer) ? view.dragged : null;
  const span = spanOf(layer);
  const lane = element("div", { class: "lane" }, span && clip(layer, { ...span, ...dragged }, timeline));
  const node = element("div", { class: `track ${valueAt(layer).type}` }, label(layer, timeline), lane);
  node.dataset.layer = pathString(layer);
  node.classList.toggle("selected", pathString(layer) === pathString(store.selection ?? []));
  node.classList.toggle("off", !span);
  node.classList.toggle("lifted", !!dragged?.lift);
  node.style.transform = `translateY(${dragged?.lift ?? 0}px)`;
  return node;
}

/**
 * @param {Path} layer
 * @param {Timeline} timeline
 * @returns {HTMLElement}
 */
function label(layer, { redraw }) {
  const { type, layers, enabled } = valueAt(layer);
  const isOpen = view.openGroups.has(pathString(layer));
  const fold = () => {
    view.openGroups[isOpen ? "delete" : "add"](pathString(layer));
    redraw();
  };
  const name = element("button", { class: "name", onclick: () => set("selection", layer) }, nameOf(layer));
  return element(
    "div", { class: "label", style: { paddingLeft: `${6 * layer.length - 6}px` } },
    layers ? tool(isOpen ? "down" : "forward", isOpen ? "Hide its layers" : "Show its layers", fold) : icon(type),
    name,
    tool(enabled === false ? "hidden" : "eye", enabled === false ? "Turn on" : "Turn off", () => toggleLayer(layer)),
  );
}

/**
 * @param {Path} layer
 * @param {import("../core/types.js").Span} span
 * @param {Timeline} timeline
 * @returns {HTMLElement | null}
 */
function clip(layer, span, timeline) {
  const left = Math.max(-OVERHANG, xOf(span.start));
  const right = Math.min(view.width + OVERHANG, Math.max(xOf(span.end), xOf(span.start) + LEAST_WIDTH));
  if (right <= left) return null;
  const keys = valueAt(layer);
  const canvas = element("canvas");
  drawStrip(canvas, keys, span, left, right - left);
  const grip = (/** @type {"start" | "end" | "whole"} */ part) => element("div", {
    class: `grip ${part}`,
    onpointerdown: (/** @type {PointerEvent} */ event) => event.button === 0 && dragClip(event, layer, part, timeline),
  });
  const effects = (keys.effects ?? []).length;
  return element(
    "div", { class: "clip", style: { left: `${left}px`, width: `${right - left}px` } },
    canvas,
    element("span", { class: "caption" }, nameOf(layer), effects > 0 && element("i", {}, "fx")),
    grip("whole"), grip("start"), grip("end"),
    ...keyframesIn(layer, span).map((frame) => keyframeMark(layer, frame, xOf(frame) - left)),
  );
}

/**
 * @param {Path} layer
 * @param {import("../core/types.js").Span} span
 * @returns {number[]}
 */
function keyframesIn(layer, span) {
  const isOwn = (/** @type {string} */ key) => pathString(layerOf(pathOf(key))) === pathString(layer);
  const own = Object.entries(store.project.keyframes).filter(([key]) => isOwn(key));
  const frames = new Set(own.flatMap(([, list]) => list ?? []));
  return [...frames].filter((frame) => frame <= span.end && xOf(frame) >= 0 && xOf(frame) <= view.width);
}

/**
 * @param {Path} layer
 * @param {number} frame
 * @param {number} x
 * @returns {HTMLElement}
 */
function keyframeMark(layer, frame, x) {
  const name = `Keyframe at ${timecode(frame, store.project.fps)}`;
  const visit = () => {
    seek(frame);
    set("selection", layer);
  };
  const style = { left: `${x}px` };
  return element("button", { class: "mark", "aria-label": name, title: name, style, onclick: visit });
}
