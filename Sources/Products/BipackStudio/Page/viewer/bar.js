import { byId, element, fill, fillByKey, setPressed, setText } from "../core/dom.js";
import { fileName } from "../core/formatting.js";
import { icon, tool } from "../core/icons.js";
import { set, store, watch } from "../core/store.js";
import { pathString, showsAt, valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { CHROMA_KEY, effectOf } from "../editing/effects.js";
import { selectedLayer } from "../editing/selection.js";
import { setting } from "../editing/values.js";
import { availableModes, currentMode } from "./handles/modes.js";
import { closeSource, monitors } from "./player.js";

/** The bar above the picture: which handles show, and how the project is looked at. */

const modes = element("div", { class: "modes", role: "group", "aria-label": "Handles on the picture" });
const hint = element("span", { class: "hint" });
const shapes = element("div", { class: "modes" });
const mattes = element(
  "button", { class: "quiet", title: "Shows what each key keeps. No export has this.", onclick: toggleMattes },
  icon("eye"), "Matte",
);
const sourceName = element("strong");
const close = tool("close", "Back to the film", closeSource, "Escape");
let inspection = "";

export function mountViewerBar() {
  watch(["project", "selection", "handles", "source", "showsMattes", "playhead", "catalogue"], refresh);
  watch(["isConnected"], () => (inspection = ""));
}

function toggleMattes() {
  set("showsMattes", !store.showsMattes);
}

function refresh() {
  const [layer, mode] = [selectedLayer(), currentMode()];
  setText(sourceName, fileName(store.source?.name ?? ""));
  setText(hint, hintText());
  fillByKey(modes, availableModes().map((each) => ({ ...each, key: each.name })), modeButton, (button, { name }) => {
    setPressed(button, name === mode?.name);
  });
  fillByKey(shapes, missingShapes(), shapeButton, () => {});
  mattes.hidden = !store.showsMattes && !(layer && effectOf(layer, CHROMA_KEY));
  setPressed(mattes, store.showsMattes);
  fill(byId("viewer-bar"), ...(store.source ? [sourceName, hint, close] : [modes, hint, shapes, mattes]));
  inspect({
    showsMattes: store.showsMattes,
    uncropped: layer && mode?.name === "crop" ? pathString(layer) : undefined,
  });
}

/** @returns {string} */
function hintText() {
  const layer = selectedLayer();
  if (store.source) return store.source.hasDuration ? "Mark the part that you want with I and O." : "";
  const mode = currentMode();
  if (!layer || !mode || !showsAt(layer)) return "";
  if (missingShapes().length > 0) return "Start with:";
  return mode.name === "mask" && !valueAt(layer).mask?.points ? "" : mode.hint;
}

/**
 * @param {import("./handles/modes.js").Mode} mode
 * @returns {HTMLElement}
 */
function modeButton({ name, label, icon: picture }) {
  const attributes = { class: "quiet", "aria-label": label, title: label, onclick: () => set("handles", name) };
  return element("button", attributes, icon(picture), element("span", {}, label));
}

/** @returns {(import("../core/types.js").Form & {key: string})[]} The forms for a mask that is missing. */
function missingShapes() {
  const layer = selectedLayer();
  const mask = layer && currentMode()?.mask?.(layer);
  if (!mask || valueAt(mask) instanceof Object) return [];
  const control = store.catalogue.layers.video?.flatMap(({ controls }) => controls).find(({ name }) => name === "mask");
  return (control?.forms ?? [])
    .filter(({ has }) => has && has !== "path")
    .map((form) => ({ ...form, key: form.label }));
}

/**
 * @param {import("../core/types.js").Form} form
 * @returns {HTMLElement}
 */
function shapeButton({ label, value }) {
  const give = () => edit([setting(currentMode()?.mask?.(selectedLayer() ?? []) ?? [], value)]);
  return element("button", { onclick: give }, label);
}

/** @param {object} wanted */
function inspect(wanted) {
  if (JSON.stringify(wanted) !== inspection) monitors.project.tell({ inspection: wanted });
  inspection = JSON.stringify(wanted);
}
