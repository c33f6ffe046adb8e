import { byId, element, fill } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { addElement } from "../editing/adding.js";
import { layerDrop } from "../timeline/dropping.js";
import { card } from "./cards.js";
import { makeDraggable } from "./dragging.js";

/** @typedef {import("../core/types.js").Element} Element */

/** @returns {HTMLElement} The layers that need no file. */
export function elementsPanel() {
  const panel = element("div");
  watch(["catalogue"], () => {
    const { elements } = store.catalogue;
    const sections = [...new Set(elements.map(({ group }) => group))].flatMap((title) => [
      element("h3", {}, title),
      element("div", { class: "cards small" }, ...elements.filter(({ group }) => group === title).map(elementCard)),
    ]);
    fill(panel, element("p", { class: "hint" }, "Click one to lay it over the film at the playhead."), ...sections);
  });
  return panel;
}

/**
 * @param {Element} chosen
 * @returns {HTMLElement}
 */
function elementCard(chosen) {
  const made = card(chosen.name, [icon(chosen.icon)], { onclick: () => add(chosen) });
  const fitsMainTrack = chosen.layer.type === "color";
  makeDraggable(
    made,
    chosen.name,
    (event) => layerDrop(event, fitsMainTrack),
    ({ destination }) => add(chosen, destination),
  );
  return made;
}

/**
 * A new text is ready to be typed over.
 * @param {Element} chosen
 * @param {import("../core/types.js").Destination} [destination]
 */
async function add(chosen, destination) {
  await addElement(chosen, destination);
  const field = chosen.layer.text === undefined ? null : byId("inspector").querySelector("textarea");
  field?.focus();
  field?.select();
}
