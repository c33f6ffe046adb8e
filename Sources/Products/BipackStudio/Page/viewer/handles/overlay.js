import { post } from "../../core/api.js";
import { byId, drag, fillByKey, shape } from "../../core/dom.js";
import { store, watch } from "../../core/store.js";
import { layerOf, pathOf, pathString, valueAt } from "../../editing/document.js";
import { dragEdits, edit, newGesture } from "../../editing/edits.js";
import { isSelected, select, selectedLayer, toggleSelected } from "../../editing/selection.js";
import { contains, minus, plus } from "../geometry.js";
import { isMoving, pause } from "../player.js";
import { magnification, pointOf } from "../stage.js";
import { currentHandles, currentMode } from "./modes.js";

/** Draws the selected layer's handles over the picture, and gives them the pointer and the arrow keys. */

/** @typedef {import("../../core/types.js").Path} Path */
/** @typedef {import("../../core/types.js").Point} Point */
/** @typedef {import("./types.js").Follower} Follower */
/** @typedef {import("./types.js").Handle} Handle */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHIFT_STEP = 10;
/** Turns of the wheel that are closer than this are one step of undo. */
const WHEEL_MILLISECONDS = 500;

const shade = shape("path", { class: "shade" });
const outline = shape("path", { class: "outline" });
const grips = shape("g");
const overlay = shape("svg", { id: "handles", role: "group", "aria-label": "Handles" }, shade, outline, grips);
/** @type {{gesture: string, factor: number, time: number, zoom?: import("./types.js").Handles["zoom"]}} */
let wheel = { gesture: "", factor: 1, time: -Infinity };

export function mountHandles() {
  const stage = byId("stage");
  byId("screen").append(overlay);
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("dblclick", reachInside);
  stage.addEventListener("wheel", zoom, { passive: false });
  overlay.addEventListener("keydown", nudge);
  new ResizeObserver(draw).observe(byId("screen"));
  watch(["frame", "project", "selection", "handles", "transport", "shuttle"], draw);
}

function draw() {
  const found = isMoving() ? null : currentHandles();
  const factor = magnification();
  const path = (/** @type {Point[]} */ points) => `M${points.map(([x, y]) => [x * factor, y * factor]).join("L")}Z`;
  const others =
    store.selection.length > 1 ? store.frame.placements.filter(({ path: key }) => isSelected(pathOf(key))) : [];
  outline.setAttribute("d", (found?.outlines ?? others.map(({ corners }) => corners)).map(path).join(""));
  shade.setAttribute("d", found?.shade ? path(found.shade) + path(found.outlines[0]) : "");
  fillByKey(grips, found?.handles ?? [], grip, (node, { point: [x, y] }) => {
    node.setAttribute("transform", `translate(${x * factor} ${y * factor})`);
  });
}

/**
 * @param {Handle} handle
 * @returns {SVGElement}
 */
function grip({ key, kind }) {
  const attributes = { class: `handle ${kind}`, role: "button", tabindex: 0, "aria-label": key };
  const dot = shape("circle", { r: kind === "add" ? 3 : 4.5 });
  return shape("g", attributes, shape("title", {}, key), shape("circle", { r: 10, class: "reach" }), dot);
}

/**
 * @param {Event} event
 * @returns {Handle | undefined}
 */
function handleOf({ target }) {
  const key = target instanceof Element && target.closest(".handle")?.getAttribute("data-key");
  return currentHandles()?.handles.find((handle) => handle.key === key);
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0 || store.source || !(event.target instanceof Element)) return;
  if (event.target.closest(".welcome, .picker")) return;
  const start = pointOf(event);
  const handle = handleOf(event);
  const own = currentMode()?.name === "place" ? null : currentHandles()?.drag(start);
  if (handle) follow(event, Promise.resolve(handle.drag(handle.point)), minus(handle.point, start));
  else if (own) follow(event, Promise.resolve(own), [0, 0]);
  else pressLayer(event, start);
}

/**
 * A click selects the topmost layer that can be seen there. A drag moves that, or the selected one if it lies above it.
 * @param {PointerEvent} event
 * @param {Point} start
 */
function pressLayer(event, start) {
  const under = layersUnder(start).then((found) => found.map((layer) => ({ ...layer, path: reachable(layer.path) })));
  const solid = under.then((found) => found.find(({ isSolid }) => isSolid)?.path);
  const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
  /** @type {(value?: unknown) => void} */
  let begin = () => {};
  const follower = new Promise((resolve) => (begin = resolve)).then(async () => {
    const grabbed = (await under).find(({ path, isSolid }) => isSolid || isSelected(path))?.path;
    const isInOutline = currentHandles()?.outlines.some((points) => contains(points, start));
    if (grabbed || !isInOutline) select(grabbed ? [grabbed] : []);
    return currentHandles()?.drag(start) ?? null;
  });
  drag(event, begin, async (hasMoved) => {
    const layer = hasMoved ? null : await solid;
    if (layer && isAdding) toggleSelected(layer);
    else if (!hasMoved) select(layer ? [layer] : []);
  });
  follow(event, follower, [0, 0]);
}

/**
 * @param {PointerEvent} event
 * @param {Promise<Follower | null>} follower
 * @param {Point} offset From the pointer to what it holds.
 */
function follow(event, follower, offset) {
  const edits = dragEdits();
  drag(event, (move) => {
    pause();
    const pointer = plus(pointOf(move), offset);
    follower.then((operations) => operations && edits.step(operations(pointer, move)));
  }, (hasMoved) => hasMoved && follower.then(edits.end));
}

/**
 * @param {Point} point
 * @returns {Promise<{path: Path, isSolid: boolean}[]>} From the top down.
 */
async function layersUnder([x, y]) {
  /** @type {{path: string, isSolid: boolean}[]} */
  const found = await post("pick", { x, y, frame: store.frame.index }).then((response) => response.json(), () => []);
  return found.map((layer) => ({ ...layer, path: pathOf(layer.path) }));
}

/**
 * @param {Path} layer
 * @returns {Path} The outermost group around it that the selection does not lie in, or else itself.
 */
function reachable(layer) {
  const selected = pathString(layerOf(store.selection[0] ?? []));
  const groups = layer.flatMap((_, at) => (at > 0 && at % 2 === 0 ? [layer.slice(0, at)] : []));
  return (
    groups.find((group) => valueAt(group).type === "group" && !selected.startsWith(`${pathString(group)}.`)) ?? layer
  );
}

/** @param {MouseEvent} event */
async function reachInside(event) {
  const handle = handleOf(event);
  if (handle?.removal) await edit(handle.removal);
  if (handle || store.source || valueAt(selectedLayer() ?? []).type !== "group") return;
  const found = (await layersUnder(pointOf(event))).find(({ isSolid }) => isSolid);
  if (found) select([found.path]);
}

/** @param {KeyboardEvent} event */
function nudge(event) {
  const direction = ARROWS[event.key];
  if (!direction && !["Delete", "Backspace"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  const step = (event.shiftKey ? SHIFT_STEP : 1) * Math.max(1, Math.round(1 / magnification()));
  edit(() => {
    const handle = handleOf(event);
    if (!handle || !direction) return handle?.removal ?? [];
    const target = plus(handle.point, [step * direction[0], step * direction[1]]);
    // Snapping would undo a small step, so Alt turns it off.
    return handle.drag(handle.point)(target, { shiftKey: false, altKey: handle.kind === "rotate" });
  });
}

/** @param {WheelEvent} event */
function zoom(event) {
  if (event.timeStamp - wheel.time > WHEEL_MILLISECONDS) {
    wheel = { gesture: newGesture(), factor: 1, time: 0, zoom: store.source ? undefined : currentHandles()?.zoom };
  }
  if (!wheel.zoom) return;
  event.preventDefault();
  wheel.time = event.timeStamp;
  wheel.factor *= 2 ** (-event.deltaY / 500);
  edit(wheel.zoom(wheel.factor), wheel.gesture);
}
