import { element, fill, fillByKey, setPressed, setText } from "../core/dom.js";
import { tool } from "../core/icons.js";
import { store } from "../core/store.js";
import { toast } from "../core/toast.js";
import { fileName, titleOf } from "../core/formatting.js";
import { layerOf, layersIn, parentOf, pathString, valueAt } from "../editing/document.js";
import { flagValue } from "../editing/values.js";
import { plainText, projectText } from "../editing/variables.js";
import { chooseFile } from "../library/chooser.js";
import { pickColor } from "../viewer/picker.js";
import { hexOf, keptAlpha } from "./colors.js";
import { curve } from "./curve.js";
import { pair, position, quantity, textField, vector, whileInUse } from "./fields.js";

/** An input for each type of key. None knows which layer or effect it serves. */

/** @typedef {import("./types.js").Binding} Binding */
/** @typedef {import("./types.js").Input} Input */
/** @typedef {import("./types.js").Value} Value */

/** @type {Record<string, ((binding: Binding) => Input) | undefined>} */
export const CONTROLS = {
  number: quantity, whole: quantity, length: quantity, time: quantity, pair, position, vector, curve,
  color, choice, easing, layer, file, flag, text, words, json,
};

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function text({ label, write }) {
  const field = textField(label, (typed) => write(typed.trim() ? projectText(typed) : undefined));
  return { nodes: [field.node], show: (value, isGiven) => field.show(plainText(String(value ?? "")), isGiven) };
}

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function color({ path, label, write, writeEach }) {
  const swatch = element("input", { type: "color", "aria-label": `${label} swatch` });
  const field = textField(label, (typed, frame) => write(projectText(typed.trim()) || undefined, { frame }));
  const isInUse = whileInUse(swatch, (options) => writeEach((old) => swatch.value + keptAlpha(old), options));
  const dropper = tool("dropper", `Pick ${label.toLowerCase()} from the picture`, async () => {
    const picked = await pickColor(path);
    if (picked) writeEach((old) => picked + keptAlpha(old));
  });
  return {
    nodes: [swatch, field.node, dropper],
    show(value, isGiven) {
      // A shader's colour may be a list of numbers from 0 to 1.
      const written = Array.isArray(value) ? hexOf(`rgb(${value.slice(0, 3).map((part) => 255 * part)})`).rgb : value;
      field.show(String(written ?? ""), isGiven);
      if (!isInUse()) swatch.value = hexOf(String(written)).rgb;
    },
  };
}

/**
 * A few choices are buttons, and more a menu. A value that is none of them is shown too.
 * @param {Binding} binding
 * @returns {Input}
 */
function choice({ control, label, write }) {
  const choices = control.choices ?? [];
  const hasDefault = control.isRequired || choices.includes(control.default);
  if (choices.length > 3 || !hasDefault)
    return menu(label, () => (hasDefault ? choices : [undefined, ...choices]), write);
  const buttons = choices.map((name) => element("button", { onclick: () => write(name) }, titleOf(String(name))));
  return {
    nodes: [element("div", { class: "segments", role: "group", "aria-label": label }, ...buttons)],
    show: (value) => buttons.forEach((button, at) => setPressed(button, choices[at] === value)),
  };
}

/**
 * @param {string} label
 * @param {() => Value[]} choices Undefined stands for none.
 * @param {(value: Value) => void} write
 * @param {(name: string) => string} [title]
 * @returns {Input}
 */
export function menu(label, choices, write, title = titleOf) {
  const select = element("select", { "aria-label": label });
  select.addEventListener("change", () => write(select.value ? JSON.parse(select.value) : undefined));
  const option = (/** @type {{key: string, value: Value}} */ { key, value }) => (
    element("option", { value: key }, value === undefined ? "None" : title(String(value)))
  );
  return {
    nodes: [select],
    show(given) {
      const shown = given === "auto" ? undefined : given;
      const values = choices().includes(shown) ? choices() : [...choices(), shown];
      fillByKey(select, values.map((value) => ({ key: JSON.stringify(value) ?? "", value })), option, () => {});
      select.value = JSON.stringify(shown) ?? "";
    },
  };
}

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function easing({ label, write }) {
  const input = menu(label, () => store.catalogue.easings, write);
  return { nodes: input.nodes, show: (value, isGiven) => input.show(value ?? "linear", isGiven) };
}

/**
 * @param {import("./types.js").Path} path
 * @returns {string[]} The ids of the other layers in the parent of the layer that it lies in.
 */
export function siblingIDs(path) {
  const own = layerOf(path);
  const others = layersIn(parentOf(own)).filter((other) => pathString(other) !== pathString(own));
  return others.map((other) => valueAt(other).id).filter(Boolean);
}

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function layer({ path, label, write }) {
  return menu(label, () => siblingIDs(path), write, plainText);
}

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function file({ control, label, write }) {
  const name = element("span");
  const button = element("button", { class: "file", "aria-label": `Choose ${label.toLowerCase()}` }, name);
  button.addEventListener("click", async () => {
    const chosen = await chooseFile(control.summary, control.kinds ?? ["other", "image", "video"]);
    if (chosen) write(projectText(chosen));
  });
  return {
    nodes: [button],
    show: (value, isGiven) => setText(name, isGiven ? fileName(plainText(value)) : "Choose…"),
  };
}

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function flag({ control, label, writeEach }) {
  const box = element("input", { type: "checkbox", "aria-label": label });
  box.addEventListener("change", () => writeEach((_, path) => flagValue(path, box.checked, control.default === true)));
  return { nodes: [box], show: (value) => (box.checked = value === true || value === 1) };
}

/**
 * @param {Binding} binding
 * @returns {Input}
 */
function words(binding) {
  const { label, write } = binding;
  const area = element("textarea", { "aria-label": label, rows: 2 });
  // Typing over a list of spans as plain text would lose their styles.
  const spans = json({ ...binding, label: `${label} spans` });
  const isInUse = whileInUse(area, (options) => write(projectText(area.value), options));
  area.addEventListener("keydown", ({ key }) => key === "Escape" && area.blur());
  const holder = element("div", { class: "words" }, area);
  return {
    nodes: [holder],
    show(value, isGiven) {
      fill(holder, Array.isArray(value) ? spans.nodes[0] : area);
      const plain = plainText(String(value ?? ""));
      if (Array.isArray(value)) spans.show(value, isGiven);
      else if (!isInUse() && area.value !== plain) area.value = plain;
    },
  };
}

/**
 * For what has no better input. It is written as in the project.
 * @param {Binding} binding
 * @returns {Input}
 */
function json({ label, write }) {
  const field = textField(label, (typed) => {
    try {
      write(typed.trim() ? JSON.parse(typed) : undefined);
    } catch (error) {
      toast(`${label} is written as JSON, as in a project file: ${/** @type {Error} */ (error).message}`, "error");
    }
  });
  return { nodes: [field.node], show: (value, isGiven) => field.show(isGiven ? JSON.stringify(value) : "", isGiven) };
}
