import { get } from "../core/api.js";
import { set, store, watch } from "../core/store.js";

/** Asks which frames an export as the source would copy, whenever the project has come to rest. */

const REST_MILLISECONDS = 600;

let timer = 0;
let isAsking = false;

export function watchCopying() {
  watch(["project", "transport"], () => {
    clearTimeout(timer);
    timer = setTimeout(refreshCopying, REST_MILLISECONDS);
  });
}

async function refreshCopying() {
  const { revision, hasDuration } = store.project;
  if (isAsking || store.transport.plays || !hasDuration || store.copying?.revision === revision) return;
  isAsking = true;
  set("copying", await get("copying").catch((error) => ({ revision, ranges: [], reason: error.message })));
  isAsking = false;
  if (store.project.revision !== revision) timer = setTimeout(refreshCopying, REST_MILLISECONDS);
}

/** @returns {number | null} Of the project's frames. Null while it is not known. */
export function copiedShare() {
  const { copying, project } = store;
  if (copying?.revision !== project.revision) return null;
  return copying.ranges.reduce((sum, { start, end }) => sum + end - start, 0) / project.frameCount;
}
