import { element } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { toast } from "../core/toast.js";
import { showsAt, spanOf, valueAt } from "../editing/document.js";
import { projectText } from "../editing/variables.js";
import { attempt, edit, showError } from "../editing/edits.js";
import { adding, CHROMA_KEY, effectOf } from "../editing/effects.js";
import { setting } from "../editing/values.js";
import { chooseFile } from "../library/chooser.js";
import { pickColor } from "../viewer/picker.js";
import { seek } from "../viewer/player.js";

/** @typedef {import("../core/types.js").Path} Path */

const INVALID = 400;

/**
 * The two ways to cut a clip out, each a click away.
 * @param {Path} layer
 * @returns {import("./types.js").Part}
 */
export function keyingButtons(layer) {
  const keying = element("button", { onclick: () => keyScreen(layer) }, icon("key"), "Key the screen");
  const matting = element("button", { onclick: () => attachMatte(layer) }, icon("video"), "Attach matte");
  const node = element("div", { class: "button-row" }, keying, matting);
  function refresh() {
    keying.hidden = effectOf(layer, CHROMA_KEY) !== null;
    matting.hidden = valueAt(layer).matte !== undefined;
    node.hidden = keying.hidden;
  }
  return { node, refresh };
}

/**
 * Adds a chroma key, and asks for its colour if the engine finds none.
 * @param {Path} layer
 */
export async function keyScreen(layer) {
  const error = await attempt([adding(layer, { type: CHROMA_KEY })]);
  if (error?.status !== INVALID) {
    showError(error);
    return;
  }
  toast("No green or blue screen was found. Click the colour that should go.");
  if (!showsAt(layer)) seek(spanOf(layer)?.start ?? 0);
  const color = await pickColor([...layer, "effects", 0]);
  if (color) await edit([adding(layer, { type: CHROMA_KEY, color })]);
}

/** @param {Path} layer */
async function attachMatte(layer) {
  const file = await chooseFile("Choose the matte: white is opaque", ["video", "image"]);
  if (file) await edit([setting([...layer, "matte"], { src: projectText(file) })]);
}
