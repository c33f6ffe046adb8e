import { element, fill } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { nameOf, projectText } from "../editing/document.js";
import { addEffect, effectTarget } from "../editing/effects.js";
import { addLayer } from "../editing/layers.js";
import { chooseFile } from "./chooser.js";

/** @returns {HTMLElement} */
export function effectsPanel() {
  const hint = element("p", { class: "hint" });
  const list = element("fieldset", { class: "effect-list" });
  watch(["effects"], () => {
    const buttons = store.effects.map((effect) => element(
      "button", { "aria-label": `Add ${titleOf(effect.name).toLowerCase()}`, onclick: () => add(effect) },
      element("strong", {}, titleOf(effect.name)), element("span", {}, effect.summary), icon("plus"),
    ));
    fill(list, ...buttons);
  });
  watch(["project", "selection", "frame"], () => {
    const layer = effectTarget();
    hint.textContent = layer ? `For ${nameOf(layer)}` : "Select a layer to give it an effect.";
    list.disabled = !layer;
  });
  const adjustment = element(
    "button", { title: "Its effects act on all that lies below it.", onclick: () => addLayer({ type: "adjustment" }) },
    icon("adjustment"), "Add adjustment layer",
  );
  const buttons = element("div", { class: "button-row" }, adjustment);
  return element("div", { class: "panel", role: "tabpanel" }, buttons, hint, list);
}

/**
 * A parameter with no default gets its first choice, or the file that the user chooses.
 * @param {import("../core/types.js").Effect} effect
 */
async function add(effect) {
  /** @type {Record<string, string>} */
  const keys = { type: effect.name };
  for (const { name, choices, summary } of effect.parameters.filter((parameter) => parameter.default === null)) {
    const value = choices?.[0] ?? await chooseFile(summary, ["other"]);
    if (!value) return;
    keys[name] = projectText(value);
  }
  const layer = effectTarget();
  if (layer) await addEffect(layer, keys);
}
