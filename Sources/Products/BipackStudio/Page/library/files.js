import { get, request } from "../core/api.js";
import { element } from "../core/dom.js";
import { set } from "../core/store.js";
import { toast } from "../core/toast.js";
import { addFile } from "../editing/adding.js";
import { showError } from "../editing/edits.js";

/** @typedef {import("../core/types.js").FileEntry} FileEntry */

export function refreshFiles() {
  return get("library").then((files) => set("files", files), () => null);
}

/**
 * Copies files into the project's folder, and hands each to `use`.
 * @param {File[]} files
 * @param {(file: FileEntry) => unknown} use
 */
async function upload(files, use) {
  for (const file of files) {
    const notice = toast(`Copying ${file.name} into the project's folder…`, "busy");
    try {
      const response = await request(`upload?name=${encodeURIComponent(file.name)}`, { method: "PUT", body: file });
      await refreshFiles();
      await use(await response.json());
    } catch (error) {
      showError(/** @type {Error} */ (error));
    }
    notice.remove();
  }
}

/** @param {(file: FileEntry) => unknown} use */
export function askForUpload(use) {
  const input = element("input", { type: "file", multiple: "" });
  input.addEventListener("change", () => upload(Array.from(input.files ?? []), use));
  input.click();
}

export function acceptDrops() {
  const mark = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  window.addEventListener("focus", refreshFiles);
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  window.addEventListener("dragleave", (event) => mark(event.relatedTarget !== null));
  window.addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const isOnLibrary = event.target instanceof Element && event.target.closest("#library");
    upload(Array.from(event.dataTransfer.files), isOnLibrary ? () => {} : addFile);
  });
}
