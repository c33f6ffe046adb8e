import { set, store } from "../core/store.js";
import { toast } from "../core/toast.js";
import { seek } from "../viewer/player.js";
import {
  clipAfterNearestCut, cutOf, isOnTrack, layersIn, mainClips, parentOf, placeOf, spanOf, valueAt,
} from "./document.js";
import { edit } from "./edits.js";
import { select, selectedLayer, selectedLayers, selectedTransition } from "./selection.js";
import { isAnimation, setting } from "./values.js";

/** Which operation each cutting command asks for, given the selection and the playhead. */

/** @typedef {import("../core/types.js").Operation} Operation */
/** @typedef {import("../core/types.js").Path} Path */

/**
 * @param {number} [frame]
 * @returns {Path[]} The selected layers that a frame lies inside, or else that clip of the main track.
 */
export function cuttable(frame = store.playhead) {
  const isInside = (/** @type {Path} */ layer) => {
    const span = spanOf(layer);
    return !!span && span.start < frame && frame < span.end;
  };
  const selected = selectedLayers().filter((layer) => isInside(layer) && valueAt(layer).type !== "sequence");
  return selected.length > 0 ? selected : mainClips().filter(isInside).slice(-1);
}

export function split() {
  const frame = store.playhead;
  edit(() => (cuttable(frame).length > 0 ? [{ name: "split", layers: cuttable(frame), frame }] : []));
}

/** @param {"trimStart" | "trimEnd"} name */
export async function trimToPlayhead(name) {
  const frame = store.playhead;
  const isMade = await edit(() => cuttable(frame).slice(0, 1).map((layer) => ({ name, layer, frame })));
  const layer = selectedLayer();
  // The frame that was on show has moved up to the cut.
  if (isMade && layer && name === "trimStart") seek(spanOf(layer)?.start ?? frame);
}

/** @returns {import("../core/types.js").Range | null} */
export function markedRange() {
  const { from, to } = store.marks;
  return from === undefined && to === undefined ? null : { start: from ?? 0, end: to ?? store.project.frameCount };
}

export async function removeMarked() {
  const range = markedRange();
  if (!range || !(await edit([{ name: "removeRanges", ranges: [range] }]))) return;
  set("marks", {});
  seek(range.start);
}

/** Deletes the keyframe, the transition or the layers that are selected, or else what is marked. */
export function deleteSelected() {
  const [layer, frame] = [selectedLayer(), store.keyframe];
  set("keyframe", null);
  if (layer && frame !== null) edit([{ name: "removeKeyframes", path: layer, frame }]);
  else if (store.selection.length === 0 && markedRange()) removeMarked();
  else edit(deletion);
}

/** @returns {Operation[]} */
function deletion() {
  const transition = selectedTransition();
  if (transition) return [setting(transition, undefined)];
  return store.selection.length > 0 ? [{ name: "delete", layers: store.selection }] : [];
}

/** @param {"delete" | "duplicate" | "group"} name */
export function editSelected(name) {
  edit(() => (selectedLayers().length > 0 ? [{ name, layers: selectedLayers() }] : []));
}

export function ungroup() {
  edit(() => selectedLayers().slice(0, 1).map((layer) => ({ name: "ungroup", layer })));
}

/**
 * @param {number} step
 * @returns {Operation[]} None if the selected layer has no neighbour that way.
 */
export function restacking(step) {
  const layer = selectedLayer();
  if (!layer || !layersIn(parentOf(layer))[placeOf(layer) + step]) return [];
  return [{ name: "move", layer, parent: parentOf(layer), place: placeOf(layer) + (step > 0 ? step + 1 : step) }];
}

/**
 * Does by some frames what dragging would, with the timeline's tool. A clip of a track changes places instead.
 * @param {number} frames
 */
export async function nudge(frames) {
  const [layer, frame] = [selectedLayer(), store.keyframe];
  if (layer && frame !== null) {
    await moveKeyframes(layer, frame, frame + frames);
  } else {
    await edit(() => nudging(frames));
  }
}

/**
 * @param {number} frames
 * @returns {Operation[]}
 */
function nudging(frames) {
  const [layer, layers] = [selectedLayer(), selectedLayers()];
  if (layer && (store.tool === "roll" || store.tool === "slip")) return [{ name: store.tool, layer, frames }];
  if (layers.some(isOnTrack)) return parentOf(layers[0]).length > 0 ? restacking(Math.sign(frames)) : [];
  return layers.length > 0 ? [{ name: "shift", layers, frames }] : [];
}

/**
 * @param {Path} layer
 * @param {number} frame
 * @param {number} to
 */
async function moveKeyframes(layer, frame, to) {
  set("keyframe", to);
  if (await edit([{ name: "moveKeyframes", path: layer, frame, to }])) seek(to);
  else set("keyframe", frame);
}

/**
 * @param {import("../core/types.js").Value} transition
 * @param {Path} [clip] The one after the cut. Otherwise the selected transition's, or the nearest to the playhead.
 */
export async function addTransition(transition, clip = selectedTransition()?.slice(0, -1) ?? clipAtNearestCut()) {
  if (!clip) {
    toast("A transition goes on a cut. Put two clips on the main track first.");
    return;
  }
  const path = [...clip, "transition"];
  const duration = spanOf(clip)?.overlap ? valueAt(path)?.duration : undefined;
  if (!(await edit([setting(path, { ...transition, duration })]))) return;
  select([path]);
  seek(cutOf(spanOf(clip) ?? /** @type {any} */ ({ start: store.playhead })));
}

/** @returns {Path | undefined} */
function clipAtNearestCut() {
  return clipAfterNearestCut(mainClips(), store.playhead);
}

/** @returns {import("../core/types.js").Operation[]} They silence the selected layers, or else let them sound again. */
export function muting() {
  const layers = selectedLayers().filter((layer) => spanOf(layer)?.hasSound && !isAnimation(valueAt(layer).volume));
  const isSilent = layers.every((layer) => valueAt(layer).volume === 0);
  return layers.map((layer) => setting([...layer, "volume"], isSilent ? undefined : 0));
}

/**
 * Goes to the next edge of any layer.
 * @param {1 | -1} direction
 */
export function jumpToCut(direction) {
  const spans = Object.values(store.project.spans).flatMap((span) => (span ? [span] : []));
  const covered = new Set(spans.map(({ start, overlap }) => (overlap ? start + overlap : -1)));
  const edges = spans.flatMap((span) => [cutOf(span), ...(covered.has(span.end) ? [] : [span.end])]);
  const ahead = edges.map((frame) => direction * (frame - store.playhead)).filter((distance) => distance > 0);
  seek(store.playhead + direction * ahead.reduce((a, b) => Math.min(a, b), Infinity));
}
