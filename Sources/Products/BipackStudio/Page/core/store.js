/** @typedef {import("./types.js").Project} Project */

/** All that the page shows. The server owns the project; the page owns only the selection. */
export const store = {
  /** @type {Project} */
  project: {
    serial: 0, revision: 0, name: "", document: { layers: [] }, lastEdited: [],
    canUndo: false, canRedo: false, hasEdits: false, hasFile: false, hasConflict: false, trouble: null,
    size: [1920, 1080], fps: 30, frameCount: 1, hasDuration: false, hasSound: false,
    spans: {}, keyframes: {}, found: {},
  },
  /** @type {import("./types.js").Frame} The one on show. */
  frame: { index: 0, values: {}, placements: [] },
  /** While scrubbing it is ahead of the frame on show. */
  playhead: 0,
  transport: { plays: false, loops: false },
  /** @type {import("./types.js").Path | null} */
  selection: null,
  /** @type {import("./types.js").FileEntry[]} */
  files: [],
  /** @type {import("./types.js").Effect[]} */
  effects: [],
  /** @type {import("./types.js").Keys} */
  keys: { project: {}, layers: {}, easings: [] },
  /** @type {import("./types.js").ExportJob | null} */
  exporting: null,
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
  if (JSON.stringify(value) === JSON.stringify(store[topic])) return;
  store[topic] = value;
  for (const { topics, react } of watchers) {
    if (topics.includes(topic)) react();
  }
}

/**
 * A report comes by the stream and as the answer to an edit, in either order.
 * @param {Project} project
 */
export function receiveProject(project) {
  if (project.serial <= store.project.serial) return;
  const isAnother = project.name !== store.project.name || store.project.document.layers.length === 0;
  const isStillThere = store.selection?.reduce((value, step) => value?.[step], project.document) !== undefined;
  if (isAnother || !isStillThere) set("selection", null);
  set("project", project);
  if (isAnother && project.document.layers.length === 1) set("selection", ["layers", 0]);
}
