import { element, fill } from "../core/dom.js";
import { tool } from "../core/icons.js";
import { toast } from "../core/toast.js";
import { fileName, rounded, titleOf } from "../core/formatting.js";
import { plainText, projectText } from "../editing/document.js";
import { newGesture } from "../editing/edits.js";
import { chooseFile } from "../library/chooser.js";
import { pickColor } from "../viewer/picker.js";

/** A control for each type of parameter. None knows which effect it serves. */

/** @typedef {import("../core/types.js").Value} Value */

/**
 * @typedef {object} Binding
 * @property {import("../core/types.js").Parameter} parameter
 * @property {import("../core/types.js").Path} path
 * @property {string} label
 * @property {() => Value} read What it is just now, even if that is only its default.
 * @property {(value: Value, gesture?: string) => void} write Undefined leaves it to its default.
 *
 * @typedef {{nodes: Node[], show: (value: Value, isGiven: boolean) => void}} Control
 */

/** @type {Record<string, (binding: Binding) => Control>} */
export const CONTROLS = {
  number: slider, length: slider, point, color, choice, file, flag, words, json,
  uniforms: (binding) => json(binding, JSON.stringify({ strength: 0.5 })),
  mask: (binding) => json(binding, JSON.stringify({ center: ["50%", "50%"], radius: "10%" })),
  curve: (binding) => json(binding, "[[0.25, 0.2], [0.75, 0.8]]"),
  time,
  line: ({ label, write }) => textField(label, (text) => write(text.trim() ? projectText(text) : undefined)),
};

/**
 * @param {string} text
 * @returns {Value} A number or a list if it reads as one, and undefined if it is empty.
 */
function parseTyped(text) {
  if (text.includes(",") && !/^\s*-?\d+,\d+\s*$/.test(text)) return text.split(",").map(parseTyped);
  const number = Number(text.replace(",", "."));
  return text.trim() === "" ? undefined : Number.isFinite(number) ? number : projectText(text.trim());
}

/**
 * @param {Value} value
 * @returns {string}
 */
function asText(value) {
  if (Array.isArray(value)) {
    return value.length === 2 && value[0] === value[1] ? asText(value[0]) : value.map(asText).join(", ");
  }
  return typeof value === "object" ? Object.entries(value ?? {}).flat().join(" ") : plainText(String(value ?? ""));
}

/**
 * An edit writes a time as a fraction where no decimal is exact.
 * @param {Value} value
 * @returns {Value} A number for such a fraction, and else the value.
 */
function withoutFraction(value) {
  const [, top, bottom] = /^(\d+)\/(\d+)$/.exec(String(value)) ?? [];
  return top ? rounded(Number(top) / Number(bottom)) : value;
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function time({ label, write }) {
  const field = textField(label, (text) => write(parseTyped(text)));
  return { nodes: field.nodes, show: (value, isGiven) => field.show(withoutFraction(value), isGiven) };
}

/**
 * A text field, which shows a default as its placeholder.
 * @param {string} label
 * @param {(text: string) => void} commit
 * @returns {Control}
 */
function textField(label, commit) {
  const input = element("input", { type: "text", "aria-label": label, spellcheck: "false" });
  input.addEventListener("change", () => commit(input.value));
  input.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && input.blur());
  return {
    nodes: [input],
    show(value, isGiven) {
      input.placeholder = asText(value);
      if (document.activeElement !== input) input.value = isGiven ? asText(value) : "";
    },
  };
}

/**
 * Makes each use of an input, from its first change until it is let go, one step of undo.
 * @param {HTMLElement} input
 * @param {(gesture: string) => void} react
 * @returns {() => boolean} Whether it is in use.
 */
function whileInUse(input, react) {
  let gesture = "";
  input.addEventListener("input", () => react(gesture = gesture || newGesture()));
  for (const name of ["change", "blur"]) input.addEventListener(name, () => (gesture = ""));
  return () => gesture !== "";
}

/**
 * A slider and a text field. A value that is a percentage is written back as a percentage.
 * @param {Binding} binding
 * @returns {Control}
 */
function slider({ parameter, label, read, write }) {
  const range = element("input", { type: "range", "aria-label": `${label} slider` });
  const text = textField(label, (entered) => write(parseTyped(entered)));
  const unit = () => (String(read()).endsWith("%") ? "%" : "");
  const isInUse = whileInUse(range, (gesture) => write(parseTyped(rounded(range.valueAsNumber) + unit()), gesture));
  return {
    nodes: [range, ...text.nodes],
    show(written, isGiven) {
      const value = withoutFraction(written?.duration ?? written);
      text.show(value, isGiven);
      if (isInUse()) return;
      const [min, max] = unit() ? [0, 100] : parameter.usual ?? [parameter.minimum ?? 0, parameter.maximum ?? 100];
      Object.assign(range, { min, max, step: max - min > 50 ? 1 : max - min > 5 ? 0.1 : 0.01 });
      range.valueAsNumber = parseFloat(value?.gain ?? value) || 0;
    },
  };
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function point({ label, read, write }) {
  const fields = ["x", "y"].map((name, axis) => textField(`${label} ${name}`, (text) => {
    write(Object.assign([0, 0], Array.isArray(read()) && read(), { [axis]: parseTyped(text) ?? 0 }));
  }));
  return {
    nodes: fields.flatMap(({ nodes }) => nodes),
    show(value, isGiven) {
      const isPoint = Array.isArray(value);
      fields.forEach((field, axis) => field.show(isPoint ? value[axis] : "", isGiven && isPoint));
    },
  };
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function color({ path, label, read, write }) {
  const swatch = element("input", { type: "color", "aria-label": `${label} swatch` });
  const text = textField(label, (entered) => write(projectText(entered.trim()) || undefined));
  const alpha = () => /^#[\da-f]{6}([\da-f]{2})$/i.exec(read())?.[1] ?? "";
  const isInUse = whileInUse(swatch, (gesture) => write(swatch.value + alpha(), gesture));
  const dropper = tool("dropper", "Pick from the picture", async () => {
    const picked = await pickColor(path);
    if (picked) write(picked);
  });
  return {
    nodes: [swatch, ...text.nodes, dropper],
    show(value, isGiven) {
      text.show(value?.gradient ? `${value.gradient} gradient` : value, isGiven);
      if (!isInUse()) swatch.value = opaqueHex(String(value));
    },
  };
}

const colorParser = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));

/**
 * @param {string} written Any colour of CSS.
 * @returns {string}
 */
function opaqueHex(written) {
  colorParser.fillStyle = "#000000";
  colorParser.fillStyle = written.replace(/^(#[\da-f]{6})[\da-f]{2}$/i, "$1");
  return colorParser.fillStyle.startsWith("#") ? colorParser.fillStyle : "#000000";
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function choice({ parameter, label, write }) {
  const names = parameter.choices ?? [];
  const choose = (/** @type {string} */ name) => write(parseTyped(name));
  if (names.length > 3) {
    const select = element("select", { "aria-label": label, onchange: () => choose(select.value) });
    fill(select, ...names.map((name) => element("option", { value: name }, titleOf(name))));
    return { nodes: [select], show: (value) => (select.value = value) };
  }
  const buttons = names.map((name) => element("button", { onclick: () => choose(name) }, titleOf(name)));
  return {
    nodes: [element("div", { class: "segments", role: "group", "aria-label": label }, ...buttons)],
    show: (value) => buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(names[at] === value))),
  };
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function file({ parameter, write }) {
  const name = element("span");
  const button = element("button", { class: "file" }, name);
  button.addEventListener("click", async () => {
    const chosen = await chooseFile(parameter.summary, parameter.kinds ?? ["other", "image", "video"]);
    if (chosen) write(projectText(chosen));
  });
  return {
    nodes: [button],
    show: (value, isGiven) => (name.textContent = isGiven ? fileName(asText(value)) : "Choose…"),
  };
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function flag({ label, write }) {
  const box = element("input", { type: "checkbox", "aria-label": label });
  box.addEventListener("change", () => write(box.checked || undefined));
  return { nodes: [box], show: (value) => (box.checked = value === true || value instanceof Object) };
}

/**
 * @param {Binding} binding
 * @returns {Control}
 */
function words(binding) {
  const { label, write } = binding;
  const area = element("textarea", { "aria-label": label, rows: 2 });
  // Typing over a list of spans as plain text would lose their styles.
  const spans = json({ ...binding, label: `${label} spans` }, JSON.stringify(["Buy ", { text: "now", color: "red" }]));
  const isInUse = whileInUse(area, (gesture) => write(projectText(area.value), gesture));
  area.addEventListener("keydown", ({ key }) => key === "Escape" && area.blur());
  const holder = element("div", { class: "words" }, area);
  return {
    nodes: [holder],
    show(value, isGiven) {
      const shown = Array.isArray(value) ? spans.nodes[0] : area;
      if (holder.firstChild !== shown) holder.replaceChildren(shown);
      if (shown !== area) spans.show(value, isGiven);
      else if (!isInUse() && area.value !== asText(value)) area.value = asText(value);
    },
  };
}

/**
 * A list, or names and values, written as in the project.
 * @param {Binding} binding
 * @param {string} [example]
 * @returns {Control}
 */
function json({ parameter, label, write }, example = parameter.example) {
  const field = textField(label, (text) => {
    try {
      write(text.trim() ? JSON.parse(text) : undefined);
    } catch (error) {
      toast(`${label}: write them as in ${example}.`, "error");
    }
  });
  return { nodes: field.nodes, show: (value, isGiven) => field.show(JSON.stringify(value), isGiven) };
}
