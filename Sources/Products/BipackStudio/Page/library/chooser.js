import { element } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store } from "../core/store.js";
import { projectText } from "../editing/variables.js";
import { command } from "../editing/edits.js";
import { openDialog } from "../shell/dialog.js";
import { fileCard } from "./cards.js";
import { askForUpload, refreshFiles } from "./files.js";

/**
 * Asks for a file of the folder, or for one to copy there.
 * @param {string} title
 * @param {string[]} kinds In the order that they are shown.
 * @param {HTMLElement} [other] A button beside the one that copies a file there.
 * @returns {Promise<string | null>}
 */
export async function chooseFile(title, kinds, other) {
  await refreshFiles();
  const files = kinds.flatMap((kind) => store.files.filter((file) => file.kind === kind));
  files.sort((a, b) => Number(a.isExport ?? 0) - Number(b.isExport ?? 0));
  const choose = (/** @type {{name: string}} */ { name }) => dialog.close(name);
  const upload = element("button", { onclick: () => askForUpload(choose) }, icon("upload"), "From this computer…");
  const cards = element("div", { class: "cards" }, ...files.map((file) => fileCard(file, choose)));
  const list = files.length > 0 ? cards : element("p", {}, "The project's folder has no such file.");
  const dialog = openDialog(title, list, element("footer", {}, other, upload));
  other?.addEventListener("click", () => dialog.close());
  dialog.classList.add("wide");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue || null)));
}

export async function showOpenDialog() {
  const fresh = element("button", { onclick: () => command("new") }, icon("plus"), "New project");
  const file = await chooseFile("Open a project, or start one from a video", ["project", "video", "image"], fresh);
  if (file) await command("open", { file });
}

/**
 * The least that an effect or a transition needs. A key with no default gets its first choice, or a file that the
 * user chooses.
 * @param {import("../core/types.js").Entry} entry
 * @returns {Promise<Record<string, string> | null>} Null if the user has chosen none.
 */
export async function firstKeysOf({ name: type, controls }) {
  /** @type {Record<string, string>} */
  const keys = { type };
  for (const { name, choices, summary } of controls.filter(({ isRequired }) => isRequired)) {
    const value = choices?.[0] ?? await chooseFile(summary, ["other"]);
    if (!value) return null;
    keys[name] = projectText(value);
  }
  return keys;
}
