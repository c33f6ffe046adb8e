import { post } from "../core/api.js";
import { set, store } from "../core/store.js";
import { command, edit, operate, showError } from "./edits.js";
import { isInSequence, placeOf, projectText, seconds, spanOf, valueAt, written } from "./document.js";

/** What is done to whole layers. */

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Value} Value */

const STICKER_SECONDS = 3;
/** Of the canvas, for a picture that is larger. */
const STICKER_SHARE = 0.4;

/**
 * Lays a layer on top, from the playhead on.
 * @param {Value} keys
 * @param {boolean} [isBrief] Whether it has no length of its own, and gets a few seconds.
 */
export async function addLayer(keys, isBrief = false) {
  const { frameCount, hasDuration, fps } = store.project;
  const left = hasDuration && frameCount - store.playhead >= fps / 2 ? frameCount - store.playhead : Infinity;
  const duration = isBrief ? Math.min(STICKER_SECONDS, seconds(left)) : undefined;
  const layer = { ...keys, start: seconds(store.playhead) || undefined, duration };
  const isAdded = await edit(() => [{ path: ["layers", written(["layers"]).length], insert: layer }]);
  if (isAdded) set("selection", ["layers", written(["layers"]).length - 1]);
}

/**
 * Adds a file as the layer that suits it. A project, or the first picture of an empty one, is opened instead.
 * @param {import("../core/types.js").FileEntry} file
 */
export async function useFile({ name, kind }) {
  const isFirst = !store.project.hasFile && written(["layers"]).length === 0 && ["video", "image"].includes(kind);
  const keys = { type: kind, src: projectText(name) };
  if (kind === "project" || isFirst) await command("open", { file: name });
  else if (kind === "image") await stickerSize(name).then((size) => addLayer({ ...keys, size }, true), showError);
  else if (kind !== "other") await addLayer(keys);
}

/**
 * @param {string} file
 * @returns {Promise<Value>}
 */
async function stickerSize(file) {
  /** @type {import("../core/types.js").MediaFacts} */
  const facts = await (await post("probe", { file })).json();
  const across = facts.width / store.project.size[0];
  const down = facts.height / store.project.size[1];
  if (Math.max(across, down) <= STICKER_SHARE) return undefined;
  return across > down ? [`${100 * STICKER_SHARE}%`, "auto"] : ["auto", `${100 * STICKER_SHARE}%`];
}

/** @param {Path} layer */
export async function removeLayer(layer) {
  set("selection", null);
  if (!(await operate(layer, { name: "delete", ripples: isInSequence(layer) }))) set("selection", layer);
}

/**
 * @param {Path} layer
 * @param {number} place Among the layers of its group, from the bottom.
 */
export async function moveLayer(layer, place) {
  const list = layer.slice(0, -1);
  if (place === placeOf(layer) || written([...list, place]) === undefined) return;
  if (await operate(layer, { name: "move", place })) set("selection", [...list, place]);
}

/** @param {Path} layer */
export function toggleLayer(layer) {
  edit(() => [{ path: [...layer, "enabled"], set: valueAt(layer).enabled === false ? undefined : false }]);
}

/** @param {Path} layer */
export async function copyLayer(layer) {
  if (await operate(layer, { name: "duplicate" })) selectResult();
}

/**
 * @param {Path} layer
 * @returns {boolean}
 */
export function canSplit(layer) {
  const span = spanOf(layer);
  return !!span && span.start < store.playhead && store.playhead < span.end;
}

/** @param {Path} layer */
export async function splitLayer(layer) {
  if (canSplit(layer) && (await operate(layer, { name: "split", time: `${store.playhead}f` }))) selectResult();
}

function selectResult() {
  set("selection", store.project.lastEdited.flatMap((place) => ["layers", place]));
}
