import { element } from "../core/dom.js";
import { tool } from "../core/icons.js";
import { store } from "../core/store.js";
import { rounded, titleOf } from "../core/formatting.js";
import { layerOf, pathString, showsAt, spanOf, valueAt, written } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { easingAt, isAnimation, keyframesOf, setting, shownValue } from "../editing/values.js";
import { pairLike } from "../viewer/geometry.js";
import { CONTROLS, menu } from "./controls.js";

/** One line of the inspector: a key's name, its input, and its keyframe. */

/** @typedef {import("./types.js").Part} Part */
/** @typedef {import("./types.js").Path} Path */
/** @typedef {import("./types.js").Slot} Slot */
/** @typedef {import("./types.js").Value} Value */

/**
 * @param {Slot} slot
 * @returns {Part}
 */
export function row(slot) {
  const { control, paths: [path], label } = slot;
  const read = () => currentValue(slot);
  /** @type {import("./types.js").Binding["writeEach"]} */
  const writeEach = async (change, { gesture, frame, axis } = {}) => {
    const operations = slot.paths.map((each) => {
      const old = currentValue({ ...slot, paths: [each], plain: slot.plain && each.slice(0, -1) });
      return setting(axis === undefined ? each : [...each, axis], change(old, each), frame);
    });
    await edit(operations, gesture);
    refresh();
  };
  /** @type {import("./types.js").Binding["write"]} */
  const write = (value, options) => writeEach(() => value, options);
  const input = (CONTROLS[control.type] ?? CONTROLS.json)?.({ control, path, label, read, write, writeEach });
  const reset = tool("undo", `Reset ${label.toLowerCase()}`, () => write(undefined));
  const fields = element("fieldset", { class: "control" }, ...input?.nodes ?? []);
  const keyframes = control.animatable ? keyframeControls(slot, read) : null;
  const node = line(slot, [fields, keyframes?.button, keyframes?.easing], reset);

  function refresh() {
    const place = writtenPath(slot);
    reset.hidden = written(place) === undefined || control.isRequired === true;
    // A keyframe outside its layer could not be seen.
    fields.disabled = keyframesOf(place).length > 0 && !showsAt(layerOf(path));
    input?.show(read(), ![undefined, "auto"].includes(shownValue(place)));
    keyframes?.refresh();
  }
  return { node, refresh };
}

/**
 * @param {Slot} slot
 * @param {import("../core/dom.js").Child[]} content
 * @param {HTMLElement} [tools] They stand beside its name.
 * @returns {HTMLElement}
 */
export function line({ control, label, title = label }, content, tools) {
  const name = element(
    "div",
    { class: "name" },
    element("span", { title: `${title}: ${control.summary}` }, title),
    tools,
  );
  return element("div", { class: `row ${control.type}` }, name, ...content);
}

/**
 * @param {Slot} slot
 * @returns {Path} Where its value is written.
 */
export function writtenPath({ paths: [path], plain }) {
  const whole = plain && valueAt(plain);
  return plain && (!(whole instanceof Object) || isAnimation(whole)) ? plain : path;
}

/**
 * @param {Slot} slot
 * @returns {Value} With a number for what the project gives as `auto`, as a named place, or by a layer's times.
 */
function currentValue(slot) {
  const { control, paths: [path] } = slot;
  const given = shownValue(writtenPath(slot));
  const value = (control.shorthand && given?.[control.shorthand]) ?? given ?? spanValue(slot) ?? control.default;
  if (value === "auto") return store.project.found[pathString(path)] ?? value;
  if (control.type !== "position" || Array.isArray(value)) return value;
  const placement = store.frame.placements.find((each) => each.path === pathString(layerOf(path)));
  return placement ? pairLike(placement.position, placement.canvas, undefined) : value;
}

/**
 * @param {Slot} slot
 * @returns {number | undefined} In seconds.
 */
function spanValue({ control, paths: [path] }) {
  const { fps, frameCount, hasDuration } = store.project;
  const layer = layerOf(path);
  const span = layer.length > 0 ? spanOf(layer) : hasDuration && { start: 0, end: frameCount, overlap: 0 };
  if (!span || !control.shows) return undefined;
  return rounded({ start: 0, length: span.end - span.start, overlap: span.overlap ?? 0 }[control.shows] / fps);
}

/**
 * @param {Slot} slot
 * @param {() => Value} read
 * @returns {{button: HTMLElement, easing: HTMLElement, refresh: () => void}}
 */
function keyframeControls(slot, read) {
  const { label } = slot;
  const button = tool("keyframe", `${label} keyframe`, () => {
    const [path, frame] = [writtenPath(slot), store.playhead];
    const isThere = keyframesOf(path).includes(frame);
    edit([isThere ? { name: "removeKeyframes", path, frame } : { name: "addKeyframe", path, value: read(), frame }]);
  });
  const ease = (/** @type {Value} */ name) => (
    edit([{ name: "easeKeyframes", path: writtenPath(slot), frame: store.playhead, easing: name }])
  );
  const easings = menu(
    `${label} easing`,
    () => store.catalogue.easings,
    ease,
    (name) => `To the next: ${titleOf(name)}`,
  );
  const easing = element("div", { class: "easing" }, ...easings.nodes);
  button.classList.add("keyframe");

  function refresh() {
    const path = writtenPath(slot);
    const frames = keyframesOf(path);
    const place = frames.lastIndexOf(store.playhead);
    button.classList.toggle("animated", frames.length > 0);
    button.setAttribute("aria-pressed", String(place >= 0));
    button.hidden = slot.paths.length > 1;
    button.disabled = !showsAt(layerOf(path)) || [undefined, "auto"].includes(read());
    easing.hidden = place < 0 || place === frames.length - 1 || store.transport.plays;
    if (!easing.hidden) easings.show(easingAt(path, store.playhead), true);
  }
  return { button, easing, refresh };
}
