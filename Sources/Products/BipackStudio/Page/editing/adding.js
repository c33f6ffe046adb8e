import { post } from "../core/api.js";
import { store } from "../core/store.js";
import { toast } from "../core/toast.js";
import { closeSource, seek } from "../viewer/player.js";
import { clipAfterInsertion, isOnTrack, mainClips, placeOnTrack, showsAt, spanOf } from "./document.js";
import { command, edit, inTurn, showError } from "./edits.js";
import { selectedLayer, selectedLayers } from "./selection.js";

/** Bringing layers into the project: from files, from the catalogue and from the clipboard. */

/** @typedef {import("../core/types.js").Destination} Destination */
/** @typedef {import("../core/types.js").Value} Value */

/** @type {{layers: Value[], isFromTrack: boolean} | null} */
let clipboard = null;

/** @returns {Destination} On top. From the last frame that is after the end, since the playhead goes no further. */
export function atPlayhead() {
  const { frameCount, hasDuration } = store.project;
  const isAtEnd = hasDuration && store.playhead > 0 && store.playhead === frameCount - 1;
  return { frame: isAtEnd && store.project.document.duration === undefined ? frameCount : store.playhead };
}

/**
 * @param {import("../core/types.js").FileEntry} file
 * @returns {Destination} The end of the main track for a video or a picture, and else the playhead.
 */
export function usualDestination({ kind }) {
  return ["video", "image"].includes(kind) ? { isOnMainTrack: true } : atPlayhead();
}

/**
 * A project is opened instead, and a file that only an effect can use is left in the folder.
 * @param {import("../core/types.js").FileEntry} file
 * @param {Destination} [destination]
 * @param {import("../core/types.js").Marks} [marks] Of the stretch that is wanted.
 */
export async function addFile(file, destination = usualDestination(file), marks = {}) {
  closeSource();
  if (file.kind === "project") await command("open", { file: file.name });
  else if (file.kind === "other") toast(`${file.name} is in the project's folder, where effects and texts can use it.`);
  else await addMedia({ name: "addFile", file: file.name, ...marks, ...destination }, destination);
}

/**
 * @param {import("../core/types.js").Operation} operation
 * @param {Destination} destination
 */
async function addMedia(operation, destination) {
  const [width, height] = store.project.size;
  if (!(await edit([operation]))) return;
  showResult(destination);
  const { size } = store.project;
  if (Math.abs(size[0] / size[1] - width / height) < 0.01) return;
  toast(`The canvas has taken this file's shape, ${size.join(" × ")}. Project settings has others, such as 16:9.`);
}

/**
 * @param {import("../core/types.js").Element} element
 * @param {Destination} [destination]
 */
export async function addElement({ layer, getsDuration }, destination = atPlayhead()) {
  closeSource();
  const isMade = await edit([{ name: "addLayers", layers: [layer], getsDuration, ...destination }]);
  // A layer that comes in slowly would show nothing yet.
  const comesInSlowly = layer.fadeIn || layer.reveal || layer.effects?.[0].zoom;
  if (isMade) showResult(destination, comesInSlowly ? Math.round(store.project.fps) : 0);
}

/** @returns {Promise<boolean>} */
export function copy() {
  return inTurn(async () => {
    const chosen = selectedLayers();
    const layers = await (await post("copy", { layers: chosen })).json();
    if (layers.length > 0) clipboard = { layers, isFromTrack: chosen.every(isOnTrack) };
  }).then(showError);
}

/** Clips of a track go into the main track, at the cut that is nearest to the playhead. */
export function paste() {
  const [frame, onTop] = [store.playhead, atPlayhead()];
  edit(() => {
    if (!clipboard) return [];
    /** @type {Destination} */
    const destination = clipboard.isFromTrack ? { isOnMainTrack: true, place: placeAtCut(frame) } : onTop;
    return [{ name: "addLayers", layers: clipboard.layers, ...destination }];
  });
}

/**
 * @param {number} frame
 * @returns {number | undefined} Undefined is the end.
 */
function placeAtCut(frame) {
  const after = clipAfterInsertion(mainClips(), frame);
  return after && placeOnTrack(after);
}

/**
 * Moves the playhead into a layer that has been laid on top, if it is not there.
 * @param {Destination} destination
 * @param {number} [lead] How many frames into it.
 */
function showResult(destination, lead = 0) {
  const layer = selectedLayer();
  const span = layer && spanOf(layer);
  if (!span || destination.isOnMainTrack || (showsAt(layer) && lead === 0)) return;
  seek(Math.min(span.start + lead, Math.floor((span.start + span.end) / 2)));
}
