import { element, shape } from "./dom.js";

/** @type {Record<string, string>} Strokes on a grid of 16. */
const PATHS = {
  play: "M5 3l8 5-8 5z",
  pause: "M4.5 3h2v10h-2zM9.5 3h2v10h-2z",
  first: "M4 3.5v9M12 4l-5.5 4 5.5 4z",
  last: "M12 3.5v9M4 4l5.5 4L4 12z",
  back: "M10 4L6 8l4 4",
  forward: "M6 4l4 4-4 4",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  loop: "M2.5 8V7a2.5 2.5 0 0 1 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5H3M5 9.5l-2 2 2 2",
  sound: "M2.5 6v4H5l3.5 3V3L5 6zM11 6a3 3 0 0 1 0 4M12.8 4a5.5 5.5 0 0 1 0 8",
  muted: "M2.5 6v4H5l3.5 3V3L5 6zM11 6.3l3.4 3.4M14.4 6.3L11 9.7",
  undo: "M5.5 3.5L2.5 6.5l3 3M3 6.5h7a3.2 3.2 0 0 1 0 6.4H7",
  redo: "M10.5 3.5l3 3-3 3M13 6.5H6a3.2 3.2 0 0 0 0 6.4h3",
  folder: "M2 4h4l1.5 1.5H14V13H2z",
  upload: "M8 10.5v-8M5 5.5l3-3 3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8M5 7.5l3 3 3-3M2.5 10.5v3h11v-3",
  trash: "M3 4.5h10M6.3 4.5v-2h3.4v2M4.5 4.5l.5 9h6l.5-9",
  split: "M8 2v12M5.5 5H2v6h3.5M10.5 5H14v6h-3.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  eye: "M1.5 8Q8 .5 14.5 8 8 15.5 1.5 8zM8 6.5a1.5 1.5 0 1 0 .01 0",
  hidden: "M1.5 8Q8 .5 14.5 8 8 15.5 1.5 8zM3 13L13 3",
  keyframe: "M8 3.5L12.5 8 8 12.5 3.5 8z",
  dropper: "M8 4.5L11.5 8M9.5 6l-6 6-1 1.5L4 12.5l6-6M9.3 4.7l2-2a1.4 1.4 0 0 1 2 2l-2 2",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2 4v8M14 4v8M4.5 8h7M6 6.3L4.3 8 6 9.7M10 6.3L11.7 8 10 9.7",
  help: "M5.8 6a2.2 2.2 0 1 1 3.4 1.9C8.4 8.4 8 8.8 8 9.7M8 12.3v.1",
  key: "M2 13.5v-11h12v11M8 5a1.8 1.8 0 1 0 .01 0M4.3 13.5a3.7 3.3 0 0 1 7.4 0",
  video: "M1.5 4h9v8h-9zM10.5 7l4-2.3v6.6l-4-2.3",
  image: "M2 3h12v10H2zM2 11l3.5-3.5L10 12l2-2 2 2M10.5 6v.1",
  audio: "M6 11.5v-8l7-1v8M6 11.7a1.7 1.7 0 1 1 0-.1M13 10.7a1.7 1.7 0 1 1 0-.1",
  text: "M3.5 5V3.5h9V5M8 3.5V13M6 13h4",
  subtitles: "M2 3.5h12v9H2zM4.5 10h4M10.5 10h1M4.5 7.5h1M7.5 7.5h4",
  color: "M8 2.5c6 6 4 11 0 11s-6-5 0-11z",
  shape: "M2.5 2.5h7v7h-7zM10 6a4 4 0 1 0 .01 0",
  adjustment: "M2.5 5h11M2.5 11h11M6 3v4M10.5 9v4",
  group: "M8 2.5l6 3-6 3-6-3zM2 8.3l6 3 6-3M2 11l6 3 6-3",
  sequence: "M1.5 5h5v6h-5zM9.5 5h5v6h-5zM6.5 8h3",
  scissors: "M4 10a1.8 1.8 0 1 0 .01 0M12 10a1.8 1.8 0 1 0 .01 0M5.3 10.5L11.5 2.5M10.7 10.5L4.5 2.5",
  trimStart: "M7 2v12M7 5h7v6H7M2 8h.1M4.3 8h.1",
  trimEnd: "M9 2v12M9 5H2v6h7M11.7 8h.1M14 8h.1",
  pointer: "M4 2.5l8.5 5.5-4 1-2 4z",
  roll: "M8 3v10M5.5 5.5L3 8l2.5 2.5M10.5 5.5L13 8l-2.5 2.5",
  slip: "M2.5 3v10M13.5 3v10M5 8h6M6.5 6.3L4.8 8l1.7 1.7M9.5 6.3L11.2 8 9.5 9.7",
  stretch: "M3.5 12.5a5.8 5.8 0 1 1 9 0M8 9l3-3.5",
  magnet: "M3.5 2.5h3V8a1.5 1.5 0 0 0 3 0V2.5h3V8a4.5 4.5 0 0 1-9 0zM3.5 5h3M9.5 5h3",
  markIn: "M9 2.5H6v11h3M9.5 8H13M11.5 6.3L13.2 8l-1.7 1.7",
  markOut: "M7 2.5h3v11H7M3 8h3.5M4.5 6.3L2.8 8l1.7 1.7",
  overlay: "M2 9.5h12v4H2zM6 2.5h6v4H6z",
  ungroup: "M2.5 2.5h5v5h-5zM8.5 8.5h5v5h-5z",
  transition: "M2 3.5v9l12-9v9z",
  look: "M8 2.5a3.3 3.3 0 1 0 .01 0M5.3 7a3.3 3.3 0 1 0 .01 0M10.7 7a3.3 3.3 0 1 0 .01 0",
  effect: "M7 2.5l1.3 3.7L12 7.5 8.3 8.8 7 12.5 5.7 8.8 2 7.5l3.7-1.3zM12.5 11v3M11 12.5h3",
  crop: "M4.5 1.5v10h10M1.5 4.5h10v10",
  move: "M8 2v12M2 8h12M6.3 3.7L8 2l1.7 1.7M6.3 12.3L8 14l1.7-1.7M3.7 6.3L2 8l1.7 1.7"
    + "M12.3 6.3L14 8l-1.7 1.7",
  zoom: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3l3.5 3.5M5 7h4M7 5v4",
  mask: "M2 3h12v10H2zM8 5.2a2.8 2.8 0 1 0 .01 0",
  corners: "M3 2.5l10 2.5v6L3 13.5z",
  lowerThird: "M1.5 3h13v10h-13zM3.8 9h5M3.8 11h3",
  reveal: "M2 6h3.5M7.5 6h3M2 10h5M9 10h.1M11.3 10h.1M13.6 10h.1",
  arrow: "M3 13L13 3M7 3h6v6",
  rectangle: "M2.5 4h11v8h-11z",
  ellipse: "M8 2.5a5.5 5.5 0 1 0 .01 0",
  blur: "M2.5 4.5v-2h2M11.5 2.5h2v2M13.5 11.5v2h-2M4.5 13.5h-2v-2M8 4.5c4 4 2.5 7 0 7s-4-3 0-7z",
  pixels: "M2.5 2.5h11v11h-11zM2.5 6.2h11M2.5 9.8h11M6.2 2.5v11M9.8 2.5v11",
  project: "M4 2h5.5L12.5 5v9H4zM6.3 8.5h4M6.3 11h4",
};

/**
 * @param {string} name
 * @returns {SVGElement}
 */
export function icon(name) {
  const path = shape("path", { d: PATHS[name] ?? PATHS.project });
  return shape("svg", { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" }, path);
}

/**
 * A button that is only an icon.
 * @param {string} name
 * @param {string} label
 * @param {() => void} action
 * @param {string} [key] Its shortcut.
 * @returns {HTMLButtonElement}
 */
export function tool(name, label, action, key) {
  const title = key ? `${label} (${key})` : label;
  return element("button", { class: "tool", "aria-label": label, title, onclick: () => action() }, icon(name));
}
