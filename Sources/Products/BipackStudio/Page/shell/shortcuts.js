import { element } from "../core/dom.js";
import { set, store } from "../core/store.js";
import { placeOf } from "../editing/document.js";
import { command } from "../editing/edits.js";
import { copyLayer, moveLayer, removeLayer, splitLayer } from "../editing/layers.js";
import { showOpenDialog } from "../library/chooser.js";
import { pause, play, seek, step, toggleLoop, togglePlay } from "../viewer/player.js";
import { openDialog } from "./dialog.js";
import { showExportDialog } from "./exporting.js";
import { save } from "./saving.js";

/**
 * @param {(layer: import("../core/types.js").Path) => void} action
 * @returns {() => void}
 */
const onSelection = (action) => () => store.selection && action(store.selection);

/** @type {[keys: string[], meaning: string, action: () => void][]} */
const SHORTCUTS = [
  [["Space"], "Play or pause", togglePlay],
  [["L"], "Play", play],
  [["K"], "Pause", pause],
  [["Left", ","], "One frame back", () => step(-1)],
  [["Right", "."], "One frame forward", () => step(1)],
  [["Shift+Left", "J"], "One second back", () => step(-Math.round(store.project.fps))],
  [["Shift+Right"], "One second forward", () => step(Math.round(store.project.fps))],
  [["Home"], "First frame", () => seek(0)],
  [["End"], "Last frame", () => seek(Infinity)],
  [["R"], "Loop", toggleLoop],
  [["S"], "Split the layer at the playhead", onSelection(splitLayer)],
  [["Ctrl+D"], "Duplicate the layer", onSelection(copyLayer)],
  [["Delete", "Backspace"], "Delete the layer", onSelection(removeLayer)],
  [["]"], "Bring the layer forward", onSelection((layer) => moveLayer(layer, placeOf(layer) + 1))],
  [["["], "Send the layer back", onSelection((layer) => moveLayer(layer, placeOf(layer) - 1))],
  [["Escape"], "Select nothing", () => set("selection", null)],
  [["Ctrl+Z"], "Undo", () => command("undo")],
  [["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", () => command("redo")],
  [["Ctrl+S"], "Save", () => save()],
  [["Ctrl+O"], "Open", () => showOpenDialog()],
  [["Ctrl+E"], "Export", () => showExportDialog()],
  [["?"], "This list", showKeys],
];

export function watchKeys() {
  window.addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const shortcut = SHORTCUTS.find(([keys]) => keys.includes(name));
    if (!shortcut || document.querySelector("dialog[open]") || belongsToControl(event, name)) return;
    event.preventDefault();
    // Leaving a field sends what was typed in it.
    if (event.target instanceof HTMLElement && name === "Ctrl+S") event.target.blur();
    shortcut[2]();
  });
  // A button that was clicked lets go of the keyboard, so that Space plays instead of pressing it again.
  window.addEventListener("click", (event) => {
    if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
}

export function showKeys() {
  const rows = SHORTCUTS.map(([keys, meaning]) => element("li", {}, meaning, element("kbd", {}, keys[0])));
  openDialog("Keyboard shortcuts", element("ul", { class: "shortcuts" }, ...rows)).classList.add("wide");
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} As in the table.
 */
function nameOf({ key = "", ctrlKey, metaKey, shiftKey, altKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key.replace("Arrow", "");
  // A punctuation key may need Shift or AltGr just to be typed.
  const isWord = /^[A-Z]/.test(name);
  const isCommand = (ctrlKey || metaKey) && !altKey;
  const modifiers = [isCommand && "Ctrl", isWord && altKey && "Alt", isWord && shiftKey && "Shift"];
  return [...modifiers.filter(Boolean), name].join("+");
}

/**
 * @param {KeyboardEvent} event
 * @param {string} name
 * @returns {boolean}
 */
function belongsToControl({ target }, name) {
  if (!(target instanceof HTMLElement) || name === "Ctrl+S") return false;
  if (target.matches("textarea, input[type=text]")) return true;
  if (target.matches("input[type=range], select")) return ["Left", "Right", "Home", "End"].includes(name);
  return name === "Space" && target.matches("button, input[type=checkbox]");
}
