import { drag, fillByKey, shape } from "../core/dom.js";
import { clamped, rounded } from "../core/formatting.js";
import { newGesture } from "../editing/edits.js";

/** @typedef {import("../core/types.js").Point} Point */

const [WIDTH, HEIGHT] = [160, 80];
/** How near two points may come, from left to right. It is also the step of an arrow key. */
const GAP = 0.01;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-GAP, 0], ArrowRight: [GAP, 0], ArrowUp: [0, GAP], ArrowDown: [0, -GAP] };

/**
 * The points of a tone curve. A click or Enter adds one, and a double click or Delete takes one away.
 * @param {import("./types.js").Binding} binding
 * @returns {import("./types.js").Input}
 */
export function curve({ label, read, write }) {
  const line = shape("path");
  const dots = shape("g");
  const attributes = {
    class: "curve",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "group",
    tabindex: 0,
    "aria-label": label,
  };
  const graph = shape("svg", attributes, line, dots);
  const points = () => sorted(Array.isArray(read()) ? read() : []);
  const placeOf = (/** @type {Event} */ { target }) => Array.from(dots.children).findIndex((dot) => dot === target);
  const remove = (/** @type {number} */ place) => {
    // The focus must not leave with the point, or the next Delete would take the layer.
    graph.focus();
    if (place >= 0) write(points().filter((_, at) => at !== place));
  };
  const put = async (/** @type {Point} */ point, /** @type {Point[]} */ others, gesture = newGesture()) => {
    const all = adding(point, others);
    await write(all, { gesture });
    /** @type {SVGElement | undefined} */ (dots.children[all.findIndex((each) => !others.includes(each))])?.focus();
  };

  graph.addEventListener("pointerdown", (press) => {
    const gesture = newGesture();
    const others = points().filter((_, at) => at !== placeOf(press));
    const follow = (/** @type {PointerEvent} */ event) => put(pointIn(graph, event), others, gesture);
    if (placeOf(press) < 0) follow(press);
    drag(press, follow);
  });
  graph.addEventListener("dblclick", (event) => remove(placeOf(event)));
  graph.addEventListener("keydown", (event) => {
    const [place, step] = [placeOf(event), ARROWS[event.key]];
    const own = points()[place];
    if (own && step) put([own[0] + step[0], own[1] + step[1]], points().filter((_, at) => at !== place));
    else if (event.key === "Enter") put([0.5, 0.5], points());
    else if (event.key === "Delete" || event.key === "Backspace") remove(place);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  return { nodes: [graph], show: () => draw(points(), line, dots, label) };
}

/**
 * @param {Point[]} points
 * @returns {Point[]}
 */
function sorted(points) {
  return [...points].sort((a, b) => a[0] - b[0]);
}

/**
 * @param {Point} point
 * @param {Point[]} others One that is too near gives way.
 * @returns {Point[]}
 */
function adding(point, others) {
  const [x, y] = point.map((share) => rounded(clamped(share, 0, 1)));
  return sorted([[x, y], ...others.filter((other) => Math.abs(other[0] - x) >= GAP / 2)]);
}

/**
 * @param {SVGElement} graph
 * @param {PointerEvent} event
 * @returns {Point}
 */
function pointIn(graph, { clientX, clientY }) {
  const { left, bottom, width, height } = graph.getBoundingClientRect();
  return [(clientX - left) / width, (bottom - clientY) / height];
}

/**
 * Straight lines join the points here, where the effect lays a smooth curve through them.
 * @param {Point[]} points
 * @param {SVGElement} line
 * @param {SVGElement} dots
 * @param {string} label
 */
function draw(points, line, dots, label) {
  const ends = [[0, 0], [1, 1]].filter(([x]) => !points.some((own) => own[0] === x));
  const all = sorted([...points, .../** @type {Point[]} */ (ends)]);
  line.setAttribute("d", `M${all.map(([x, y]) => [x * WIDTH, (1 - y) * HEIGHT]).join("L")}`);
  const items = points.map((point, at) => ({ key: `${label} point ${at + 1}`, point }));
  const dot = (/** @type {{key: string}} */ { key }) => (
    shape("circle", { r: 4, role: "button", tabindex: 0, "aria-label": key })
  );
  fillByKey(dots, items, dot, (node, { point: [x, y] }) => {
    node.setAttribute("transform", `translate(${x * WIDTH} ${(1 - y) * HEIGHT})`);
  });
}
