import { element } from "../core/dom.js";
import { closeSource } from "../viewer/player.js";
import { COMMANDS } from "./commands.js";
import { openDialog } from "./dialog.js";

/** Gives each key to the control that has the focus, or else to its command. */

const TYPED_INTO = "textarea, input[type=text]";
const ARROWS = ["Left", "Right", "Up", "Down", "Home", "End"];

/** Whether the control that has the focus got it from the pointer. It then keeps no key from the timeline. */
let wasClicked = false;

export function watchKeys() {
  window.addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const command =
      name === "?"
        ? { run: showKeys, worksInSource: true }
        : Object.values(COMMANDS).find(({ keys }) => keys.includes(name));
    wasClicked = wasClicked && !name.endsWith("Tab");
    if (!command || document.querySelector("dialog[open]") || belongsToControl(event, name)) return;
    event.preventDefault();
    // Leaving a field sends what was typed in it. A list keeps the focus, so that Delete still means its selection.
    const { target } = event;
    const isLeft = wasClicked || name === "Ctrl+S";
    if (isLeft && target instanceof HTMLElement && !target.matches("[role=listbox]")) target.blur();
    if (!command.worksInSource) closeSource();
    command.run();
  });
  // What was typed is sent before the press can move the playhead or change the selection.
  window.addEventListener("pointerdown", ({ target }) => {
    const field = document.activeElement;
    if (field instanceof HTMLElement && field !== target && field.matches(TYPED_INTO)) field.blur();
    wasClicked = true;
  }, { capture: true });
}

export function showKeys() {
  const rows = Object.values(COMMANDS).map(({ label, keys }) => element("li", {}, label, element("kbd", {}, keys[0])));
  openDialog("Keyboard shortcuts", element("ul", { class: "shortcuts" }, ...rows)).classList.add("widest");
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} As in the table of commands.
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
  if (target.matches(TYPED_INTO)) return true;
  if (wasClicked) return false;
  if (target.matches("select")) return !name.startsWith("Ctrl+");
  if (target.matches("input[type=range]")) return ARROWS.includes(name);
  return name === "Space" && target.matches("button, summary, input");
}
