import { store } from "../core/store.js";
import { request, showError } from "../editing/edits.js";
import { refreshFiles } from "../library/files.js";
import { ask } from "./dialog.js";

const CONFLICT = 409;

/** @param {boolean} [overwrites] Whether a newer file may be replaced. */
export async function save(overwrites = false) {
  const error = await request("save", { overwrites });
  if (error?.status !== CONFLICT) {
    showError(error);
    refreshFiles();
    return;
  }
  const text = `${store.project.name} has been changed by another program. If you save over it, a copy of it is kept.`;
  if (await ask("Replace the newer file?", text, "Save over it")) await save(true);
}
