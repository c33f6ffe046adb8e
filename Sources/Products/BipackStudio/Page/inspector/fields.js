import { element } from "../core/dom.js";
import { clamped, rounded, titleOf } from "../core/formatting.js";
import { store } from "../core/store.js";
import { newGesture } from "../editing/edits.js";
import { measure, shownText, typedValue } from "./units.js";

/** The inputs that are typed into, and those for numbers. */

/** @typedef {import("./types.js").Binding} Binding */
/** @typedef {import("./types.js").Input} Input */

/** A range that is wider than this makes no useful slider. */
const WIDEST_SLIDER = 400;

/**
 * A text field, which shows a default in grey. What is typed counts for the frame at which the typing began.
 * @param {string} label
 * @param {(text: string, frame: number) => void} commit
 * @returns {{node: HTMLInputElement, show: (text: string, isGiven: boolean) => void}}
 */
export function textField(label, commit) {
  const input = element("input", { type: "text", "aria-label": label, spellcheck: "false" });
  /** @type {number | null} */
  let typedAt = null;
  let shown = "";
  const finish = () => {
    const frame = typedAt;
    typedAt = null;
    if (frame !== null) commit(input.value, frame);
  };
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => (typedAt = typedAt ?? store.playhead));
  input.addEventListener("blur", finish);
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") [typedAt, input.value] = [null, shown];
    if (key === "Enter" || key === "Escape") input.blur();
  });
  return {
    node: input,
    show(text, isGiven) {
      input.placeholder = text;
      shown = isGiven ? text : "";
      if (typedAt === null && input.value !== shown) input.value = shown;
    },
  };
}

/**
 * Makes each use of an input, from its first change until it is let go, one step of undo at one frame.
 * @param {HTMLElement} input
 * @param {(options: import("./types.js").WriteOptions) => void} react
 * @returns {() => boolean} Whether it is in use.
 */
export function whileInUse(input, react) {
  /** @type {import("./types.js").WriteOptions | null} */
  let use = null;
  input.addEventListener("input", () => react(use = use ?? { gesture: newGesture(), frame: store.playhead }));
  for (const name of ["change", "blur"]) input.addEventListener(name, () => (use = null));
  return () => use !== null;
}

/**
 * A field for a number, a length or a time, with a slider if the key has a range for one.
 * @param {Binding} binding
 * @returns {Input}
 */
export function quantity({ control, label, read, write }) {
  const field = textField(label, (text, frame) => write(typedValue(text, control, read()), { frame }));
  const isNarrow = control.range && control.type === "number" && control.range[1] - control.range[0] <= WIDEST_SLIDER;
  const usual = control.usual ?? (isNarrow ? control.range : control.type === "length" ? [0, 100] : null);
  if (!usual) return { nodes: [field.node], show: (value, isGiven) => field.show(shownText(value, control), isGiven) };

  const range = element("input", { type: "range", "aria-label": `${label} slider` });
  const isInUse = whileInUse(range, (options) => (
    write(typedValue(String(rounded(range.valueAsNumber)), control, read()), options)
  ));
  return {
    nodes: [range, field.node],
    show(value, isGiven) {
      field.show(shownText(value, control), isGiven);
      if (isInUse()) return;
      const measured = measure(Array.isArray(value) ? value[0] : value, control);
      const [min, max] = measured?.unit === "%" ? percentRange(usual, control) : usual;
      const step = control.type === "whole" || max - min > 100 ? 1 : max - min > 5 ? 0.1 : 0.01;
      if (range.max !== String(max) || range.step !== String(step)) Object.assign(range, { min, max, step });
      range.valueAsNumber = clamped(measured?.number ?? 0, min, max);
    },
  };
}

/**
 * @param {number[]} pixels The slider's range for a value in pixels.
 * @param {import("../core/types.js").Control} control
 * @returns {number[]} About as much in percent of a canvas.
 */
function percentRange(pixels, control) {
  return control.usual && control.type === "length" ? pixels.map((end) => end / 10) : [0, 100];
}

/**
 * Two fields. A length alone, where a pair may stand, is shown in both.
 * @param {Binding} binding
 * @returns {Input}
 */
export function pair({ control, label, writeEach }) {
  const parts = (/** @type {import("./types.js").Value} */ value) => (Array.isArray(value) ? value : [value, value]);
  const fields = ["x", "y"].map((name, axis) => textField(`${label} ${name}`, (text, frame) => writeEach((old) => {
    const before = parts(old);
    const value = typedValue(text, control, before[axis]) ?? parts(control.default)[axis];
    const other = measure(before[1 - axis], control) || control.name === "size" ? before[1 - axis] : value;
    return Object.assign([other, other], { [axis]: value });
  }, { frame })));
  return {
    nodes: fields.map(({ node }) => node),
    show: (value, isGiven) =>
      fields.forEach((field, axis) => field.show(shownText(parts(value)[axis], control), isGiven)),
  };
}

/**
 * Like a pair, but the server works out the other axis, since a named place depends on the picture's size.
 * @param {Binding} binding
 * @returns {Input}
 */
export function position({ control, label, read, write }) {
  const part = (/** @type {number} */ axis) => (Array.isArray(read()) ? read()[axis] : "50%");
  const fields = ["x", "y"].map((name, axis) => textField(`${label} ${name}`, (text, frame) => (
    write(typedValue(text, control, part(axis)) ?? "50%", { frame, axis })
  )));
  return {
    nodes: fields.map(({ node }) => node),
    show(value, isGiven) {
      // A named place has numbers only while its layer is on show.
      const isPoint = Array.isArray(value);
      const text = (/** @type {number} */ axis) => (isPoint ? shownText(value[axis], control) : titleOf(String(value)));
      fields.forEach((field, axis) => field.show(text(axis), isGiven && isPoint));
    },
  };
}

/**
 * A field for each of two to four plain numbers.
 * @param {Pick<Binding, "control" | "label" | "writeEach">} binding
 * @returns {Input}
 */
export function vector({ control, label, writeEach }) {
  const names = ["x", "y", "z", "w"].slice(0, control.default?.length ?? 2);
  const parts = (/** @type {import("./types.js").Value} */ value) => names.map((_, at) => value?.[at] ?? value);
  const fields = names.map((name, axis) => textField(`${label} ${name}`, (text, frame) => {
    const value = typedValue(text, control, 0) ?? control.default?.[axis];
    writeEach((old) => Object.assign(parts(old), { [axis]: value }), { frame });
  }));
  return {
    nodes: fields.map(({ node }) => node),
    show(value, isGiven) {
      fields.forEach((field, axis) => field.show(shownText(parts(value)[axis], control), isGiven));
    },
  };
}
