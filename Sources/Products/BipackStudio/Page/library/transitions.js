import { element, fill } from "../core/dom.js";
import { titleOf } from "../core/formatting.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { addTransition } from "../editing/cutting.js";
import { transitionDrop } from "../timeline/dropping.js";
import { card, lazyPicture } from "./cards.js";
import { firstKeysOf } from "./chooser.js";
import { makeDraggable } from "./dragging.js";

/** @typedef {import("../core/types.js").Entry} Entry */

/** @returns {HTMLElement} */
export function transitionsPanel() {
  const grid = element("div", { class: "cards" });
  watch(["catalogue"], () => fill(grid, ...store.catalogue.transitions.map(transitionCard)));
  const hint = "Drag one onto a cut of the main track, or click it for the cut that is nearest to the playhead.";
  return element("div", {}, element("p", { class: "hint" }, hint), grid);
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
function transitionCard(entry) {
  const needsFile = entry.controls.some(({ isRequired }) => isRequired);
  const picture = needsFile ? icon("transition") : lazyPicture("sample", { transition: entry.name });
  const made = card(titleOf(entry.name), [picture], { title: entry.summary, onclick: () => add(entry) });
  makeDraggable(made, titleOf(entry.name), transitionDrop, ({ clip }) => add(entry, clip));
  return made;
}

/**
 * @param {Entry} entry
 * @param {import("../core/types.js").Path} [clip]
 */
async function add(entry, clip) {
  const keys = await firstKeysOf(entry);
  if (keys) await addTransition(keys, clip);
}
