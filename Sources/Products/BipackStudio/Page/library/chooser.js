import { element } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store } from "../core/store.js";
import { command } from "../editing/edits.js";
import { openDialog } from "../shell/dialog.js";
import { fileCards } from "./cards.js";
import { askForUpload, refreshFiles } from "./files.js";

/**
 * Asks for a file of the folder, or for one to copy there.
 * @param {string} title
 * @param {string[]} kinds In the order that they are shown.
 * @returns {Promise<string | null>}
 */
export async function chooseFile(title, kinds) {
  await refreshFiles();
  const files = kinds.flatMap((kind) => store.files.filter((file) => file.kind === kind));
  const choose = (/** @type {{name: string}} */ { name }) => dialog.close(name);
  const upload = element("button", { onclick: () => askForUpload(choose) }, icon("upload"), "From this computer…");
  const list = files.length > 0 ? fileCards(files, choose) : element("p", {}, "The project's folder has no such file.");
  const dialog = openDialog(title, list, element("footer", {}, upload));
  dialog.classList.add("wide");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue || null)));
}

export async function showOpenDialog() {
  const file = await chooseFile("Open a video or a project", ["project", "video", "image"]);
  if (file) await command("open", { file });
}
