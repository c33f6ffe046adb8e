import { element, setPressed } from "../core/dom.js";
import { titleOf } from "../core/formatting.js";
import { store } from "../core/store.js";
import { layersIn, mainClips, pathString, valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { setting } from "../editing/values.js";
import { vector } from "./fields.js";
import { line } from "./row.js";

/** The canvas's size, and how pictures are framed in it. */

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Path} Path */

/** @param {number[]} size */
function resize([width, height]) {
  edit([setting(["width"], width), setting(["height"], height)]);
}

/** @returns {Part[]} */
export function canvasParts() {
  const { canvases } = store.catalogue;
  const buttons = canvases.map(({ name, size }) => (
    element("button", { title: size.join(" × "), onclick: () => resize(size) }, name)
  ));
  const hasShape = (/** @type {number[]} */ size) => (
    // An empty project will take the shape of its first picture.
    (store.project.hasDuration || store.project.document.width !== undefined)
      && Math.abs(size[0] / size[1] - store.project.size[0] / store.project.size[1]) < 0.005
  );
  const control = { name: "size", type: "vector", summary: "In pixels." };
  const writeEach = async (/** @type {(old: number[], path: []) => number[]} */ change) => (
    resize(change(store.project.size, []))
  );
  const sides = vector({ control, label: "Size", writeEach });
  return [
    {
      node: segments("Shape", "The usual shapes of a film.", buttons),
      refresh: () => buttons.forEach((button, at) => setPressed(button, hasShape(canvases[at].size))),
    },
    {
      node: line({ control, paths: [], label: "Size" }, [element("div", { class: "control" }, ...sides.nodes)]),
      refresh: () => sides.show(store.project.size, store.project.document.width !== undefined),
    },
    framingPart("Clips", "How the clips of the main track meet the canvas.", () => mainClips().filter(isFootage)),
  ];
}

/**
 * @param {Path} layer
 * @returns {boolean}
 */
export function isFootage(layer) {
  return ["video", "image"].includes(valueAt(layer).type) && layersIn(layer).length === 0;
}

/**
 * @param {string} label
 * @param {string} summary
 * @param {() => Path[]} layers
 * @returns {Part}
 */
export function framingPart(label, summary, layers) {
  const { canvasFits } = store.catalogue;
  const fit = (/** @type {string} */ mode) => edit([{ name: "fitToCanvas", layers: layers(), mode }]);
  const buttons = canvasFits.map(({ name, summary: title }) => (
    element("button", { title, onclick: () => fit(name) }, titleOf(name))
  ));
  const node = segments(label, summary, buttons);
  let shownFor = store.project.serial - 1;
  function refresh() {
    if (shownFor === store.project.serial) return;
    shownFor = store.project.serial;
    const modes = new Set(layers().map((layer) => store.project.canvasFits[pathString(layer)]));
    node.hidden = modes.size === 0;
    buttons.forEach((button, at) => setPressed(button, modes.size === 1 && modes.has(canvasFits[at].name)));
  }
  return { node, refresh };
}

/**
 * @param {string} label
 * @param {string} summary
 * @param {HTMLElement[]} buttons
 * @returns {HTMLElement}
 */
function segments(label, summary, buttons) {
  const control = element("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
  const slot = { control: { name: "", type: "choice", summary }, paths: [], label };
  return line(slot, [element("div", { class: "control" }, control)]);
}
