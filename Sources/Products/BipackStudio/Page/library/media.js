import { byId, element, fill } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { addLayer, useFile } from "../editing/layers.js";
import { fileCards } from "./cards.js";
import { askForUpload } from "./files.js";

const SECTIONS = { video: "Clips", image: "Stickers and pictures", audio: "Music", subtitles: "Subtitles" };

/** @returns {HTMLElement} */
export function mediaPanel() {
  const list = element("div");
  watch(["files"], () => {
    const sections = Object.entries(SECTIONS).flatMap(([kind, title]) => {
      const files = store.files.filter((file) => file.kind === kind);
      return files.length > 0 ? [element("h3", {}, title), fileCards(files, useFile)] : [];
    });
    const hint = sections.length ? "Click a file to add it at the playhead." : "Drop videos, pictures or music here.";
    fill(list, element("p", { class: "hint" }, hint), ...sections);
  });
  const buttons = element(
    "div", { class: "button-row" },
    element("button", { onclick: addText }, icon("text"), "Add text"),
    element("button", { onclick: addShape }, icon("shape"), "Add shape"),
    element("button", { onclick: () => askForUpload(useFile) }, icon("upload"), "Add file"),
  );
  return element("div", { class: "panel", role: "tabpanel" }, buttons, list);
}

function addShape() {
  addLayer({ type: "shape", shape: "rectangle", size: ["30%", "30%"], fill: "#ffffff" }, true);
}

async function addText() {
  await addLayer({ type: "text", text: "Your text", fontSize: "10%", weight: 700, stroke: {} }, true);
  const field = byId("inspector").querySelector("textarea");
  field?.focus();
  field?.select();
}
