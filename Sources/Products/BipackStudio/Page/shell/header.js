import { byId, element, fill } from "../core/dom.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { command } from "../editing/edits.js";
import { showOpenDialog } from "../library/chooser.js";
import { showExportDialog } from "./exporting.js";
import { showKeys } from "./shortcuts.js";
import { save } from "./saving.js";

export function mountHeader() {
  const name = element("span", { class: "name" });
  const state = element("span", { class: "state" });
  const undo = tool("undo", "Undo", () => command("undo"), "Ctrl+Z");
  const redo = tool("redo", "Redo", () => command("redo"), "Ctrl+Shift+Z");
  const saveButton = element("button", { title: "Save the project (Ctrl+S)", onclick: () => save() }, "Save");
  const exportLabel = element("span");
  const exportButton = element("button", { class: "primary", onclick: showExportDialog });
  fill(exportButton, icon("download"), exportLabel);
  fill(
    byId("header"),
    element("h1", {}, element("img", { src: "icon.svg", alt: "" }), "Bipack"),
    element("button", { class: "quiet", onclick: showOpenDialog }, icon("folder"), "Open"),
    undo, redo,
    element("div", { class: "title" }, name, state),
    tool("help", "Keyboard shortcuts", showKeys, "?"),
    saveButton, exportButton,
  );

  watch(["project", "exporting"], () => {
    const { project, exporting } = store;
    const isEmpty = project.document.layers.length === 0;
    name.textContent = project.name;
    state.textContent = project.hasEdits ? "Edited" : project.hasFile ? "Saved" : "New";
    state.classList.toggle("edited", project.hasEdits);
    document.title = `${project.hasEdits ? "• " : ""}${project.name} – Bipack`;
    undo.disabled = !project.canUndo;
    redo.disabled = !project.canRedo;
    saveButton.disabled = !project.hasEdits && (project.hasFile || isEmpty);
    exportButton.disabled = isEmpty;
    exportLabel.textContent = exporting?.phase === "running" ? `${Math.floor(100 * exporting.fraction)}%` : "Export";
  });
}
