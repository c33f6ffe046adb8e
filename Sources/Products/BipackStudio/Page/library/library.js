import { byId, element, fill } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { valueAt } from "../editing/document.js";
import { closeSource } from "../viewer/player.js";
import { captionsPanel } from "./captions.js";
import { effectsPanel } from "./effects.js";
import { elementsPanel } from "./elements.js";
import { looksPanel } from "./looks.js";
import { mediaPanel } from "./media.js";
import { transitionsPanel } from "./transitions.js";

/** The tabs with all that can be added. */
export function mountLibrary() {
  const tabs = [
    { name: "Media", picture: "video", panel: mediaPanel() },
    { name: "Elements", picture: "text", panel: elementsPanel() },
    { name: "Captions", picture: "subtitles", panel: captionsPanel() },
    { name: "Transitions", picture: "transition", panel: transitionsPanel() },
    { name: "Looks", picture: "look", panel: looksPanel() },
    { name: "Effects", picture: "effect", panel: effectsPanel() },
  ];
  const buttons = tabs.map(({ name, picture }) =>
    element("button", { role: "tab", onclick: () => show(name) }, icon(picture), name),
  );
  const show = (/** @type {string} */ chosen) => {
    // The other tabs work on the film, which a source would hide.
    if (chosen !== "Media") closeSource();
    tabs.forEach(({ name, panel }, place) => {
      panel.hidden = name !== chosen;
      buttons[place].setAttribute("aria-selected", String(name === chosen));
    });
  };
  for (const { name, panel } of tabs) Object.assign(panel, { className: "panel", role: "tabpanel", ariaLabel: name });
  fill(byId("library"), element("nav", { role: "tablist" }, ...buttons), ...tabs.map(({ panel }) => panel));
  show("Media");

  let selection = "";
  watch(["selection"], () => {
    const isNew = JSON.stringify(store.selection) !== selection;
    selection = JSON.stringify(store.selection);
    if (isNew && store.selection.length === 1 && valueAt(store.selection[0])?.type === "subtitles") show("Captions");
  });
}
