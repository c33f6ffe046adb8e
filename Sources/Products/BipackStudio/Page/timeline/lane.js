import { element, fillByKey, setText } from "../core/dom.js";
import { rounded, timecode, titleOf } from "../core/formatting.js";
import { icon, tool } from "../core/icons.js";
import { store } from "../core/store.js";
import { nameOf, pathString, valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { select } from "../editing/selection.js";
import { setting } from "../editing/values.js";
import { BAR_INSET, drawStrip, heightOfVolume, OTHER_TINT, TINTS, volumeAt, waveHeight } from "./strips.js";
import { sharpContext, view, xOf } from "./view.js";

/** Draws one row. A canvas has the bars' pictures, and an element over each has its name and what can be grabbed. */

/** @typedef {import("./rows.js").Bar} Bar */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {{key: string, bar: Bar, left: number, right: number, footage: number, lift: number}} Placed */

/** A bar that reaches out of view is drawn only this far beyond it. */
const OVERHANG = 24;
/** A narrower bar has no element unless it is selected. A click still finds it. */
const LEAST_WITH_ELEMENT = 12;
const LEAST_SELECTED = 6;

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
export function rowElement({ key }) {
  const current = () => view.rows.find((row) => row.key === key)?.layers ?? [];
  const eye = tool("eye", "Turn off", () => {
    const isOff = valueAt(current()[0]).enabled === false;
    edit(current().map((layer) => setting([...layer, "enabled"], isOff ? undefined : false)));
  });
  const name = element("button", { class: "name", onclick: () => select(current()) });
  const label = element("div", { class: "label" }, element("span", { class: "kind" }), name, eye);
  const hint = element("p", { class: "empty" }, "Drag clips here, or press + on them");
  const lane = element("div", { class: "lane" }, element("canvas"), hint, element("div"), element("div"));
  return element("div", { class: "track" }, label, lane);
}

/**
 * @param {HTMLElement} node
 * @param {Row} row
 * @param {Set<string>} selected The keys of what is selected.
 */
export function drawRow(node, row, selected) {
  const [label, lane] = /** @type {HTMLElement[]} */ (Array.from(node.children));
  const [canvas, hint, clips, transitions] = /** @type {HTMLElement[]} */ (Array.from(lane.children));
  Object.assign(node.style, { top: `${row.top}px`, height: `${row.height}px` });
  node.classList.toggle("main", row.kind === "main");
  drawLabel(label, row, selected);
  hint.hidden = row.kind !== "main" || row.bars.length > 0;

  const placed = row.bars
    .flatMap(place)
    .sort((a, b) => Number(view.preview?.bars.has(a.key) ?? 0) - Number(view.preview?.bars.has(b.key) ?? 0));
  const context = sharpContext(/** @type {HTMLCanvasElement} */ (canvas), view.width, row.height);
  for (const { bar, left, right, footage, lift } of placed) {
    if (lift === 0) drawStrip(context, bar, { left, right, top: BAR_INSET, bottom: row.height - BAR_INSET }, footage);
  }
  const shown = placed.filter(({ key, left, right }) => right - left >= LEAST_WITH_ELEMENT || selected.has(key));
  shown.sort((a, b) => a.bar.from - b.bar.from);
  fillByKey(clips, shown, clipElement, (clip, each) => drawClip(clip, each, row, selected.has(each.key)));
  const joined = view.isFrozen ? [] : shown.filter(({ bar }) => bar.span.overlap);
  fillByKey(transitions, joined, transitionElement, (badge, { bar }) => drawTransition(badge, bar, selected));
}

/**
 * @param {Bar} bar
 * @returns {Placed[]} None if it is out of view.
 */
function place(bar) {
  const { from = 0, to = 0, footage = 0, lift = 0 } = view.preview?.bars.get(bar.key) ?? {};
  const left = Math.max(-OVERHANG, xOf(bar.from + from));
  const right = Math.min(view.width + OVERHANG, Math.max(xOf(bar.to + to), xOf(bar.from + from) + 1));
  return right > left ? [{ key: bar.key, bar, left, right, footage, lift }] : [];
}

/**
 * @param {HTMLElement} label
 * @param {Row} row
 * @param {Set<string>} selected
 */
function drawLabel(label, { kind, type, layers, bars, depth }, selected) {
  const [picture, name, eye] = /** @type {HTMLButtonElement[]} */ (Array.from(label.children));
  const isOff = layers.length > 0 && bars.length === 0 && kind === "lane";
  const single = kind === "lane" && bars.length === 1 ? bars[0].name : layers.length === 1 && nameOf(layers[0]);
  setText(name, kind === "main" ? "Main track" : single || titleOf(type));
  name.disabled = eye.hidden = layers.length === 0;
  eye.hidden = eye.hidden || kind === "main";
  label.style.paddingLeft = `${6 + 12 * depth}px`;
  label.classList.toggle("off", isOff);
  label.classList.toggle("selected", layers.some((layer) => selected.has(pathString(layer))));
  picture.style.color = TINTS[type] ?? OTHER_TINT;
  showIcon(picture, kind === "lane" ? type : "sequence");
  showIcon(eye, isOff ? "hidden" : "eye");
  eye.title = `Turn ${name.textContent} ${isOff ? "on" : "off"}`;
  eye.setAttribute("aria-label", eye.title);
}

/**
 * @param {HTMLElement} parent
 * @param {string} name
 */
function showIcon(parent, name) {
  if (!parent.querySelector(`.icon-${name}`)) parent.replaceChildren(icon(name));
}

/**
 * @param {string} part
 * @param {string} title
 * @returns {HTMLElement}
 */
function grip(part, title) {
  return element("div", { class: `grip ${part}`, "data-part": part, title });
}

/** @returns {HTMLElement} */
function clipElement() {
  return element(
    "div", { class: "clip", role: "group", tabindex: 0 },
    element("span", { class: "caption" }, element("span"), element("i")),
    grip("gain", "Drag for the volume"), grip("start", ""), grip("end", ""),
    grip("fadeIn", "Drag to fade in"), grip("fadeOut", "Drag to fade out"), element("div"),
  );
}

/**
 * @param {HTMLElement} clip
 * @param {Placed} placed
 * @param {Row} row
 * @param {boolean} isSelected
 */
function drawClip(clip, { bar, left, right, lift }, row, isSelected) {
  const [caption, gain, , , fadeIn, fadeOut, marks] = /** @type {HTMLElement[]} */ (Array.from(clip.children));
  const width = Math.max(LEAST_SELECTED, right - left - 1);
  const { fps } = store.project;
  Object.assign(clip.style, { left: `${left}px`, width: `${width}px`, top: `${BAR_INSET + lift}px` });
  clip.className = `clip${isSelected ? " selected" : ""}${lift ? " lifted" : ""}${width < 60 ? " narrow" : ""}`;
  clip.style.backgroundColor = lift ? TINTS[bar.keys.type] ?? OTHER_TINT : "";
  clip.setAttribute("aria-label", `${bar.name}, ${timecode(bar.from, fps)} to ${timecode(bar.to, fps)}`);
  // Half of a transition lies over the start of the clip after it.
  caption.style.setProperty("--indent", `${((bar.span.overlap ?? 0) / 2) * view.scale}px`);
  setText(caption.children[0], bar.name);
  setText(caption.children[1], badges(bar));
  const keyframes = view.isFrozen ? [] : bar.keyframes.filter((frame) => xOf(frame) >= 0 && xOf(frame) <= view.width);
  fillByKey(marks, keyframes.map((frame) => ({ key: String(frame), frame })), keyframeMark, (mark, { frame }) => {
    mark.style.left = `${xOf(frame) - left}px`;
    mark.setAttribute("aria-pressed", String(isSelected && store.keyframe === frame));
  });
  if (!isSelected) return;
  const wave = waveHeight(bar, row.height - 2 * BAR_INSET);
  gain.hidden = wave === 0;
  gain.style.bottom = `${wave * heightOfVolume(volumeAt(bar, store.playhead))}px`;
  fadeIn.style.left = `${Math.max(0, xOf(Math.min(bar.span.fadeIn?.[1] ?? bar.from, bar.to)) - left)}px`;
  fadeOut.style.right = `${Math.max(0, right - xOf(Math.max(bar.span.fadeOut?.[0] ?? bar.to, bar.from)))}px`;
}

/**
 * @param {Bar} bar
 * @returns {string}
 */
function badges({ keys, span }) {
  const speed = span.distances
    ? "ramp"
    : span.speed === 0
      ? "freeze"
      : span.speed !== 1 && `${rounded(span.speed, 2)}×`;
  const layers = Array.isArray(keys.layers) && `${keys.layers.length} layers`;
  return [speed, span.source?.isReversed && "reversed", layers, keys.effects?.length > 0 && "fx"]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {{frame: number}} keyframe
 * @returns {HTMLElement}
 */
function keyframeMark({ frame }) {
  const name = `Keyframe at ${timecode(frame, store.project.fps)}`;
  return element("button", { class: "mark", "data-part": "keyframe", "aria-label": name, title: name });
}

/** @returns {HTMLElement} */
function transitionElement() {
  const ends = ["transitionStart", "transitionEnd"].map((part) => grip(part, "Drag for the length"));
  return element(
    "div",
    { class: "transition", role: "group", tabindex: 0, "data-part": "transition" },
    icon("transition"),
    ...ends,
  );
}

/**
 * @param {HTMLElement} badge
 * @param {Bar} bar
 * @param {Set<string>} selected
 */
function drawTransition(badge, { key, keys, span: { start, overlap = 0 } }, selected) {
  const { fps } = store.project;
  Object.assign(badge.style, { left: `${xOf(start + overlap / 2)}px`, width: `${overlap * view.scale}px` });
  badge.classList.toggle("selected", selected.has(`${key}.transition`));
  badge.title = `${titleOf(keys.transition?.type ?? "")}, ${rounded(overlap / fps, 2)} s`;
  badge.setAttribute("aria-label", `${badge.title}, from ${timecode(start, fps)}`);
}
