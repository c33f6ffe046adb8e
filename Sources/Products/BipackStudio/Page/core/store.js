/** @typedef {import("./types.js").Path} Path */

/** All that the page shows. The server owns the project; the page owns only what is selected and how it is viewed. */
export const store = {
  /** @type {import("./types.js").Project} */
  project: {
    serial: 0, revision: 0, filesRevision: 0, name: "", document: { layers: [] }, mainTrack: null,
    canUndo: false, canRedo: false, hasEdits: false, hasFile: false, hasConflict: false, trouble: null,
    size: [1920, 1080], fps: 30, frameCount: 1, hasDuration: false, hasSound: false,
    spans: {}, keyframes: {}, found: {}, uniforms: {}, canvasFits: {},
  },
  /** @type {import("./types.js").Frame} The one on show. */
  frame: { index: 0, values: {}, placements: [] },
  /** While scrubbing it is ahead of the frame on show. */
  playhead: 0,
  /** @type {import("./types.js").Marks} */
  marks: {},
  /** @type {import("./types.js").OpenFile | null} The file in the source monitor, which then has the transport. */
  source: null,
  sourcePlayhead: 0,
  /** @type {import("./types.js").Marks} */
  sourceMarks: {},
  transport: { plays: false, loops: false },
  /** The speed of J and L where the player itself cannot play: below 0 or above 1. Otherwise 0. */
  shuttle: 0,
  /** @type {Path[]} Layers, or one transition. */
  selection: [],
  /** @type {number | null} The frame of the selected layer's keyframes that are selected. */
  keyframe: null,
  /** What dragging a clip does on the timeline. */
  tool: "trim",
  snaps: true,
  /** Which handles the selected layer has on the picture. */
  handles: "place",
  showsMattes: false,
  /** @type {import("./types.js").FileEntry[]} */
  files: [],
  /** @type {import("./types.js").Catalogue} */
  catalogue: {
    project: [], layers: {}, effects: [], transitions: [], soundEffects: [], easings: [], canvases: [], exports: [],
    elements: [], canvasFits: [],
  },
  /** @type {import("./types.js").ExportJob | null} */
  exporting: null,
  /** @type {import("./types.js").Copying | null} */
  copying: null,
  /** @type {{name: string, percent: number, waiting: number} | null} */
  proxyInProgress: null,
  isConnected: true,
};

/** @typedef {keyof typeof store} Topic */

/** @type {{topics: Topic[], react: () => void}[]} */
const watchers = [];

/**
 * Calls `react` now, and after each change of one of the topics.
 * @param {Topic[]} topics
 * @param {() => void} react
 */
export function watch(topics, react) {
  watchers.push({ topics, react });
  react();
}

/**
 * @template {Topic} T
 * @param {T} topic
 * @param {(typeof store)[T]} value
 */
export function set(topic, value) {
  if (JSON.stringify(value) !== JSON.stringify(store[topic])) update({ [topic]: value });
}

/**
 * Changes several topics before any watcher sees one of them.
 * @param {Partial<typeof store>} values
 */
export function update(values) {
  Object.assign(store, values);
  for (const { topics, react } of watchers) {
    if (topics.some((topic) => topic in values)) react();
  }
}
