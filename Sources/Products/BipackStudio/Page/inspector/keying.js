import { element } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { toast } from "../core/toast.js";
import { projectText, valueAt } from "../editing/document.js";
import { attempt, edit, showError } from "../editing/edits.js";
import { addEffect, adding, effectsOf } from "../editing/effects.js";
import { setting } from "../editing/values.js";
import { chooseFile } from "../library/chooser.js";
import { pickColor } from "../viewer/picker.js";

/** @typedef {import("../core/types.js").Path} Path */

const KEY = "chromaKey";
const INVALID = 400;

/**
 * The two ways to cut a clip out, each a click away.
 * @param {Path} layer
 * @returns {HTMLElement}
 */
export function keyingButtons(layer) {
  const isKeyed = effectsOf(layer).some(({ type }) => type === KEY);
  return element(
    "div", { class: "button-row" },
    !isKeyed && element("button", { onclick: () => key(layer) }, icon("key"), "Key the screen"),
    !valueAt(layer).matte && element("button", { onclick: () => attachMatte(layer) }, icon("video"), "Attach matte"),
  );
}

/**
 * The key goes first, since it must see the colours as they were filmed.
 * @param {Path} layer
 */
async function key(layer) {
  const error = await attempt(() => adding(layer, { type: KEY }, 0));
  if (error?.status !== INVALID) {
    showError(error);
    return;
  }
  toast("No green or blue screen was found. Click the colour that should go.");
  const color = await pickColor([...layer, "effects", 0]);
  if (color) await addEffect(layer, { type: KEY, color }, 0);
}

/** @param {Path} layer */
async function attachMatte(layer) {
  const file = await chooseFile("Choose the matte: white is opaque", ["video", "image"]);
  if (file) await edit(() => setting([...layer, "matte"], { src: projectText(file) }));
}
