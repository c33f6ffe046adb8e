import { drag, element } from "../core/dom.js";
import { showMarker } from "../timeline/dropping.js";

/**
 * Lets a card be dragged onto the timeline or the picture.
 * @template {{marker: import("../timeline/view.js").Preview["marker"]}} Drop
 * @param {HTMLElement} card
 * @param {string} name
 * @param {(event: MouseEvent) => Drop | null} find Where it would land.
 * @param {(drop: Drop) => unknown} land
 */
export function makeDraggable(card, name, find, land) {
  card.addEventListener("pointerdown", (press) => {
    if (press.button !== 0 || press.pointerType === "touch") return;
    const ghost = element("div", { class: "tip" }, name);
    /** @type {Drop | null} */
    let drop = null;
    drag(press, (move) => {
      document.body.append(ghost);
      Object.assign(ghost.style, { left: `${move.clientX}px`, top: `${move.clientY}px` });
      drop = find(move);
      showMarker(drop?.marker);
    }, (hasMoved) => {
      ghost.remove();
      if (hasMoved) showMarker(undefined);
      if (drop) land(drop);
    });
  });
}
