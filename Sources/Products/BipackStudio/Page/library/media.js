import { element, fill } from "../core/dom.js";
import { fileName } from "../core/formatting.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { addFile, atPlayhead } from "../editing/adding.js";
import { showError } from "../editing/edits.js";
import { layerDrop } from "../timeline/dropping.js";
import { openSource } from "../viewer/player.js";
import { fileCard } from "./cards.js";
import { makeDraggable } from "./dragging.js";
import { askForUpload } from "./files.js";

/** @typedef {import("../core/types.js").FileEntry} FileEntry */

const SECTIONS = {
  video: "Clips",
  image: "Pictures",
  audio: "Music and sound",
  subtitles: "Transcripts and subtitles",
};

/** @returns {HTMLElement} */
export function mediaPanel() {
  const list = element("div");
  watch(["files"], () => {
    const sections = Object.entries(SECTIONS).flatMap(([kind, title]) => {
      const files = store.files.filter((file) => file.kind === kind && !file.isExport);
      return files.length > 0
        ? [element("h3", {}, title), element("div", { class: "cards" }, ...files.map(mediaCard))]
        : [];
    });
    const hint =
      sections.length > 0
        ? "Click a file to see it and mark a part, or drag it to the timeline."
        : "Drop videos, pictures or music here.";
    fill(list, element("p", { class: "hint" }, hint), ...sections);
  });
  const upload = element("button", { onclick: () => askForUpload(() => {}) }, icon("upload"), "Import files");
  return element("div", {}, element("div", { class: "button-row" }, upload), list);
}

/**
 * @param {FileEntry} file
 * @returns {HTMLElement}
 */
function mediaCard(file) {
  const name = fileName(file.name);
  const isPicture = ["video", "image"].includes(file.kind);
  const card = fileCard(file, () => (file.kind === "subtitles" ? addFile(file) : openSource(file).catch(showError)));
  const usual = isPicture ? "to the main track" : file.kind === "audio" ? "at the playhead" : "as captions";
  const actions = element(
    "div", { class: "actions" },
    isPicture && tool("overlay", `Lay ${name} over the film`, () => addFile(file, atPlayhead())),
    tool("plus", `Add ${name} ${usual}`, () => addFile(file)),
  );
  makeDraggable(card, name, (event) => layerDrop(event, isPicture), ({ destination }) => addFile(file, destination));
  return element("div", { class: "media" }, card, actions);
}
