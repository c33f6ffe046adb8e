import { store } from "../../core/store.js";
import { pathString, valueAt } from "../../editing/document.js";
import { CHROMA_KEY, effectOf, MAGNIFY } from "../../editing/effects.js";
import { selectedLayer } from "../../editing/selection.js";
import { aimHandles } from "./aiming.js";
import { cornerHandles } from "./corners.js";
import { cropHandles, panHandles } from "./framing.js";
import { maskHandles } from "./masks.js";
import { placingHandles } from "./placing.js";

/** The sets of handles that a layer can have on the picture. */

/** @typedef {import("../../core/types.js").Path} Path */
/** @typedef {import("../../core/types.js").Placement} Placement */

/**
 * @typedef {object} Mode
 * @property {string} name Where it edits one key, that key's.
 * @property {string} label
 * @property {string} icon
 * @property {string} hint
 * @property {(layer: Path) => boolean} isFor
 * @property {(placement: Placement, layer: Path) => import("./types.js").Handles} handles
 * @property {(layer: Path) => Path} [mask] The key that must be given before there are any handles.
 */

const isOneOf = (/** @type {string[]} */ types) => (/** @type {Path} */ layer) => types.includes(valueAt(layer).type);
const isFramed = isOneOf(["video", "image", "group", "sequence"]);
const ownMask = (/** @type {Path} */ layer) => [...layer, "mask"];
const holdout = (/** @type {Path} */ layer) => [...effectOf(layer, CHROMA_KEY) ?? [], "holdout"];
const POINT_HINT = "Drag the middle of a side for one more point. Alt frees a rectangle's corner.";

/** @type {Mode[]} */
const MODES = [
  {
    name: "place",
    label: "Place",
    icon: "move",
    hint: "",
    handles: placingHandles,
    isFor: (layer) => !isOneOf(["audio", "adjustment"])(layer),
  },
  {
    name: "aim",
    label: "Aim",
    icon: "zoom",
    hint: "Drag the dot to where the zoom should go.",
    isFor: (layer) => effectOf(layer, MAGNIFY) !== null,
    handles: (placement, layer) => aimHandles(placement, [...effectOf(layer, MAGNIFY) ?? [], "center"]),
  },
  {
    name: "crop",
    label: "Crop",
    icon: "crop",
    hint: "Drag the sides. Place shows the result.",
    isFor: isFramed,
    handles: cropHandles,
  },
  {
    name: "pan",
    label: "Pan and zoom",
    icon: "zoom",
    hint: "Scroll to zoom in, and drag to choose what shows.",
    isFor: isFramed,
    handles: panHandles,
  },
  {
    name: "mask",
    label: "Mask",
    icon: "mask",
    hint: POINT_HINT,
    mask: ownMask,
    isFor: (layer) => valueAt(layer).type !== "audio",
    handles: (placement, layer) => maskHandles(placement, ownMask(layer)),
  },
  {
    name: "corners",
    label: "Corners",
    icon: "corners",
    hint: "Drag each corner, for a picture in perspective.",
    isFor: (layer) => !isOneOf(["audio", "adjustment", "subtitles"])(layer),
    handles: cornerHandles,
  },
  {
    name: "holdout",
    label: "Holdout",
    icon: "key",
    hint: "The key leaves alone what lies inside.",
    mask: holdout,
    isFor: (layer) => effectOf(layer, CHROMA_KEY) !== null,
    handles: (placement, layer) => maskHandles(placement, holdout(layer)),
  },
];

/** @returns {Mode[]} Of the selected layer. */
export function availableModes() {
  const layer = selectedLayer();
  return layer ? MODES.filter(({ isFor }) => isFor(layer)) : [];
}

/** @returns {Mode | undefined} */
export function currentMode() {
  const modes = availableModes();
  return modes.find(({ name }) => name === store.handles) ?? modes[0];
}

/** @returns {import("./types.js").Handles | null} Null unless one layer is selected, and is in the frame on show. */
export function currentHandles() {
  const layer = selectedLayer();
  const placement = layer && store.frame.placements.find(({ path }) => path === pathString(layer));
  return (placement && currentMode()?.handles(placement, layer)) ?? null;
}
