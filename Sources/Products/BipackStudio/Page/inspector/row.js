import { element } from "../core/dom.js";
import { tool } from "../core/icons.js";
import { store } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { pathString, layerOf, spanOf, valueAt, written } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { easingChanges, keyframesOf, setting, shownValue, togglingKeyframe } from "../editing/values.js";
import { CONTROLS } from "./controls.js";

/** @typedef {import("../core/types.js").Parameter} Parameter */
/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {{node: HTMLElement, refresh: () => void}} Part A piece of the inspector, and how it is kept current. */

/**
 * The rows of a table of parameters, without those that do nothing just now.
 * @param {Path} owner
 * @param {Parameter[]} table
 * @returns {Part[]}
 */
export function rows(owner, table) {
  return table.map((parameter) => row(owner, parameter, table));
}

/**
 * @param {Path} owner
 * @param {Parameter} parameter
 * @param {Parameter[]} table
 * @returns {Part}
 */
function row(owner, parameter, table) {
  const path = [...owner, ...parameter.name.split(".")];
  const label = parameter.label ?? titleOf(String(path[path.length - 1]));
  const read = () => currentValue(path, parameter);
  /** @type {import("./controls.js").Binding["write"]} */
  const write = async (value, gesture) => {
    // Parameters that the new choice does not use are removed, since the project would refuse them.
    const chosen = value ?? parameter.default;
    const idle = table.filter(({ when }) => when?.parameter === parameter.name && when.is !== chosen);
    const changes = () => [...setting(path, value), ...idle.map(({ name }) => ({ path: [...owner, name] }))];
    if (!(await edit(changes, gesture))) refresh();
  };
  const control = CONTROLS[parameter.type]({ parameter, path, label, read, write });
  const reset = tool("undo", `Reset ${label.toLowerCase()}`, () => write(undefined));
  const keyframes = parameter.animatable ? keyframeControls(path, label, read) : null;
  const node = element(
    "div", { class: `row ${parameter.type}` },
    element("div", { class: "name" }, element("span", { title: parameter.summary }, label), reset),
    element("div", { class: "control" }, ...control.nodes),
    keyframes?.button, keyframes?.easing,
  );

  function refresh() {
    const { when } = parameter;
    const chooser = table.find(({ name }) => name === when?.parameter);
    node.hidden = !!when && (valueAt([...owner, when.parameter]) ?? chooser?.default) !== when.is;
    reset.hidden = written(path) === undefined || parameter.default === null;
    control.show(read(), ![undefined, "auto"].includes(valueAt(path)));
    keyframes?.refresh();
  }
  return { node, refresh };
}

/**
 * @param {Path} path
 * @param {Parameter} parameter
 * @returns {import("../core/types.js").Value} With a number for what the project gives as `auto` or as a named place.
 */
function currentValue(path, parameter) {
  const value = shownValue(path) ?? parameter.default;
  if (value === "auto") return store.project.found[pathString(path)] ?? value;
  if (parameter.type !== "point" || Array.isArray(value)) return value;
  return store.frame.placements.find((placement) => placement.path === pathString(layerOf(path)))?.position ?? value;
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {() => import("../core/types.js").Value} read
 * @returns {{button: HTMLElement, easing: HTMLElement, refresh: () => void}}
 */
function keyframeControls(path, label, read) {
  const button = tool("keyframe", `${label} keyframe`, () => edit(() => togglingKeyframe(path, read())));
  const easing = element("select", { class: "easing", "aria-label": `${label} easing` });
  for (const name of store.keys.easings) {
    easing.append(element("option", { value: name }, `To the next: ${titleOf(name)}`));
  }
  easing.addEventListener("change", () => edit(() => easingChanges(path, easing.value)));
  button.classList.add("keyframe");

  function refresh() {
    const frames = keyframesOf(path);
    const place = frames.indexOf(store.playhead);
    const span = spanOf(layerOf(path));
    button.classList.toggle("animated", frames.length > 0);
    button.setAttribute("aria-pressed", String(place >= 0));
    button.disabled = !span || store.playhead < span.start || store.playhead >= span.end;
    easing.hidden = place < 0 || place === frames.length - 1 || store.transport.plays;
    if (!easing.hidden) easing.value = (valueAt(path).keyframes?.[place] ?? valueAt(path)).easing ?? "linear";
  }
  return { button, easing, refresh };
}
