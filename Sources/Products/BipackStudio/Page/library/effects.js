import { element, fill, setText } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { edit } from "../editing/edits.js";
import { adding, CHROMA_KEY, effectTargets, targetsText } from "../editing/effects.js";
import { select } from "../editing/selection.js";
import { keyScreen } from "../inspector/keying.js";
import { firstKeysOf } from "./chooser.js";

/** @returns {HTMLElement} */
export function effectsPanel() {
  const hint = element("p", { class: "hint" });
  const list = element("fieldset", { class: "effect-list" });
  watch(["catalogue"], () => {
    const buttons = store.catalogue.effects.map((effect) => element(
      "button", { "aria-label": `Add ${titleOf(effect.name).toLowerCase()}`, onclick: () => add(effect) },
      element("strong", {}, titleOf(effect.name)), element("span", {}, effect.summary), icon("plus"),
    ));
    fill(list, ...buttons);
  });
  const refresh = () => {
    const layers = effectTargets();
    setText(hint, layers.length > 0 ? targetsText(layers) : "Select a layer to give it an effect.");
    list.disabled = layers.length === 0;
  };
  watch(["project", "selection", "frame"], () => hint.closest("[hidden]") || refresh());
  new ResizeObserver(refresh).observe(list);
  return element("div", {}, hint, list);
}

/** @param {import("../core/types.js").Entry} effect */
async function add(effect) {
  const layers = effectTargets();
  const keys = await firstKeysOf(effect);
  if (!keys) return;
  select(layers);
  if (effect.name === CHROMA_KEY && layers.length === 1) await keyScreen(layers[0]);
  else await edit(layers.map((layer) => adding(layer, keys)));
}
