import { set, store } from "../core/store.js";
import { copy, paste } from "../editing/adding.js";
import {
  addTransition,
  cuttable,
  deleteSelected,
  editSelected,
  jumpToCut,
  markedRange,
  muting,
  nudge,
  removeMarked,
  restacking,
  split,
  trimToPlayhead,
  ungroup,
} from "../editing/cutting.js";
import { layersIn, mainClips, pathString, showsAt, valueAt } from "../editing/document.js";
import { command, edit, inTurn } from "../editing/edits.js";
import { select, selectedLayer, selectedLayers } from "../editing/selection.js";
import { showOpenDialog } from "../library/chooser.js";
import { showAll, zoom, ZOOM_STEP } from "../timeline/zooming.js";
import {
  activeMonitor,
  closeSource,
  mark,
  pause,
  seek,
  shuttle,
  step,
  toggleLoop,
  togglePlay,
} from "../viewer/player.js";
import { addSource } from "../viewer/source.js";
import { showExportDialog } from "./exporting.js";
import { save } from "./saving.js";

/** All that a key, a button of the timeline or its menu can do. */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string} [short] A word for its button.
 * @property {() => boolean} [isEnabled]
 * @property {() => boolean} [isOn]
 * @property {boolean} [worksInSource] Whether it leaves the source monitor open.
 */

const hasLayers = () => selectedLayers().length > 0;
const canCut = () => cuttable().length > 0;
const second = () => Math.round(activeMonitor().facts.fps);

/**
 * @param {string} label
 * @param {string[]} keys
 * @param {() => unknown} run
 * @param {Partial<Command>} [more]
 * @returns {Command}
 */
function of(label, keys, run, more = {}) {
  return { label, keys, run, ...more };
}

/** @type {typeof of} */
function anywhere(label, keys, run, more = {}) {
  return of(label, keys, run, { ...more, worksInSource: true });
}

/**
 * @param {string} name
 * @param {string} key
 * @param {string} icon
 * @param {string} short
 * @param {string} summary
 * @returns {Command}
 */
function toolOf(name, key, icon, short, summary) {
  return of(`${short}: ${summary}`, [key], () => set("tool", name), { icon, short, isOn: () => store.tool === name });
}

export const COMMANDS = {
  play: anywhere("Play or pause", ["Space"], togglePlay),
  backwards: anywhere("Play backwards, and faster", ["J"], () => shuttle(-1)),
  pause: anywhere("Pause", ["K"], pause),
  forwards: anywhere("Play, and faster", ["L"], () => shuttle(1)),
  frameBack: anywhere("One frame back", ["Left", ","], () => step(-1)),
  frameForward: anywhere("One frame forward", ["Right", "."], () => step(1)),
  secondBack: anywhere("One second back", ["Shift+Left"], () => step(-second())),
  secondForward: anywhere("One second forward", ["Shift+Right"], () => step(second())),
  previousCut: of("To the previous cut", ["Up"], () => jumpToCut(-1)),
  nextCut: of("To the next cut", ["Down"], () => jumpToCut(1)),
  first: anywhere("First frame", ["Home"], () => seek(0)),
  last: anywhere("Last frame", ["End"], () => seek(Infinity)),
  loop: anywhere("Loop", ["R"], toggleLoop),

  markIn: anywhere("Mark in", ["I"], () => markEdge("from"), { icon: "markIn" }),
  markOut: anywhere("Mark out", ["O"], () => markEdge("to"), { icon: "markOut" }),
  removeMarked: of("Cut out what is marked", ["X", "Shift+Delete"], removeMarked, {
    icon: "scissors",
    isEnabled: () => markedRange() !== null,
  }),
  addSource: anywhere("Add the file on show to the main track", ["A"], () => addSource(true)),
  overlaySource: anywhere("Lay the file on show over the film", ["Shift+A"], () => addSource(false)),

  split: of("Split at the playhead", ["S", "Ctrl+B"], split, { icon: "split", short: "Split", isEnabled: canCut }),
  trimStart: of("Trim the start to the playhead", ["Q"], () => trimToPlayhead("trimStart"), {
    icon: "trimStart",
    isEnabled: canCut,
  }),
  trimEnd: of("Trim the end to the playhead", ["W"], () => trimToPlayhead("trimEnd"), {
    icon: "trimEnd",
    isEnabled: canCut,
  }),
  delete: of("Delete", ["Delete", "Backspace"], deleteSelected, {
    icon: "trash",
    isEnabled: () => store.selection.length > 0 || markedRange() !== null,
  }),
  copy: of("Copy", ["Ctrl+C"], copy, { isEnabled: hasLayers }),
  cut: of("Cut", ["Ctrl+X"], async () => (await copy()) && editSelected("delete"), { isEnabled: hasLayers }),
  paste: of("Paste", ["Ctrl+V"], paste),
  duplicate: of("Duplicate", ["Ctrl+D"], () => editSelected("duplicate"), { icon: "copy", isEnabled: hasLayers }),
  group: of("Group", ["Ctrl+G"], () => editSelected("group"), { icon: "group", isEnabled: hasLayers }),
  ungroup: of("Ungroup", ["Ctrl+Shift+G"], ungroup, {
    icon: "ungroup",
    isEnabled: () => selectedLayer() !== null && valueAt(selectedLayer() ?? []).layers !== undefined,
  }),
  mute: of("Mute or unmute", ["M"], () => edit(muting), { isEnabled: () => muting().length > 0 }),
  dissolve: of("Dissolve at nearest cut", ["Shift+D"], () => addTransition({ type: "dissolve" }), {
    isEnabled: () => mainClips().length > 1,
  }),
  raise: of("Bring forward", ["]"], () => edit(() => restacking(1)), { isEnabled: () => restacking(1).length > 0 }),
  lower: of("Send back", ["["], () => edit(() => restacking(-1)), { isEnabled: () => restacking(-1).length > 0 }),
  nudgeBack: of("Move, roll or slip a frame back", ["Alt+Left"], () => nudge(-1)),
  nudgeForward: of("Move, roll or slip a frame forward", ["Alt+Right"], () => nudge(1)),

  selectClip: of("Select the clip at the playhead", ["D"], selectClip),
  selectAll: of("Select all", ["Ctrl+A"], selectAll),
  escape: anywhere("Select nothing, and clear the marks", ["Escape"], escape),
  trimTool: toolOf("trim", "V", "pointer", "Select", "drag a clip or its ends"),
  rollTool: toolOf("roll", "N", "roll", "Roll", "drag a cut, or hold Ctrl"),
  slipTool: toolOf("slip", "Y", "slip", "Slip", "drag a clip's footage, or hold Alt"),
  stretchTool: toolOf("stretch", "T", "stretch", "Speed", "drag a clip longer or shorter"),
  snap: of("Snap to edges", ["Shift+S"], () => set("snaps", !store.snaps), { icon: "magnet", isOn: () => store.snaps }),
  zoomIn: of("Zoom in", ["+", "="], () => zoom(ZOOM_STEP), { icon: "plus" }),
  zoomOut: of("Zoom out", ["-"], () => zoom(1 / ZOOM_STEP), { icon: "minus" }),
  zoomAll: of("Show all", ["0", "Shift+Z"], showAll, { icon: "fit" }),

  undo: of("Undo", ["Ctrl+Z"], () => command("undo")),
  redo: of("Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], () => command("redo")),
  save: anywhere("Save", ["Ctrl+S"], () => save()),
  open: of("Open", ["Ctrl+O"], showOpenDialog),
  export: of("Export", ["Ctrl+E"], showExportDialog),
};

/**
 * On the timeline it also lets go of the selection, so that Delete then cuts out what is marked.
 * @param {"from" | "to"} edge
 */
function markEdge(edge) {
  if (!store.source) select([]);
  mark(edge);
}

function selectClip() {
  inTurn(async () => {
    const frame = Math.min(store.playhead, store.project.frameCount - 1);
    select(mainClips().filter((clip) => showsAt(clip, frame)).slice(-1));
  });
}

function selectAll() {
  const track = `layers[${store.project.mainTrack}]`;
  select(layersIn([]).flatMap((layer) => (pathString(layer) === track ? mainClips() : [layer])));
}

function escape() {
  if (store.source) closeSource();
  else if (store.selection.length > 0) select([]);
  else set("marks", {});
}
