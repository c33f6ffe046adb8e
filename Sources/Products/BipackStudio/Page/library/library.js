import { byId, element, fill } from "../core/dom.js";
import { effectsPanel } from "./effects.js";
import { looksPanel } from "./looks.js";
import { mediaPanel } from "./media.js";

/** The tabs with all that can be added. */
export function mountLibrary() {
  const panels = Object.entries({ Media: mediaPanel(), Looks: looksPanel(), Effects: effectsPanel() });
  const tabs = panels.map(([name], place) => element("button", { role: "tab", onclick: () => show(place) }, name));
  const show = (/** @type {number} */ chosen) => {
    panels.forEach(([, panel], place) => {
      panel.hidden = place !== chosen;
      tabs[place].setAttribute("aria-selected", String(place === chosen));
    });
  };
  fill(byId("library"), element("nav", { role: "tablist" }, ...tabs), ...panels.map(([, panel]) => panel));
  show(0);
}
