import { post } from "./api.js";
import { store, watch } from "./store.js";

/**
 * Thumbnails, trials and waveforms. They are fetched one at a time and never while playing, so that edits and frames
 * find a free connection and a free core.
 */

const MOST_KEPT = 1500;

/** @type {{start: () => Promise<void>, isWanted: () => boolean, drop: () => void}[]} */
const queue = [];
let isBusy = false;

/** @type {Map<string, {value: any, askedAt: number}>} */
const kept = new Map();

watch(["transport"], work);

async function work() {
  if (isBusy) return;
  isBusy = true;
  while (!store.transport.plays && queue.length > 0) {
    const [job] = queue.splice(0, 1);
    if (job.isWanted()) await job.start();
    else job.drop();
  }
  isBusy = false;
}

/**
 * @param {Response} response
 * @returns {Promise<ImageBitmap | Uint8Array>}
 */
async function decoded(response) {
  const isPicture = response.headers.get("Content-Type") === "image/jpeg";
  return isPicture ? createImageBitmap(await response.blob()) : new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {string} route
 * @param {object} body
 * @param {() => boolean} [isWanted] Is asked when its turn comes.
 * @returns {Promise<any>} Null if it failed, and undefined if it was no longer wanted.
 */
export function fetchInBackground(route, body, isWanted = () => true) {
  return new Promise((resolve) => {
    const start = () => post(route, body).then(decoded).then(resolve, () => resolve(null));
    const job = { start, isWanted, drop: () => resolve(undefined) };
    // A trial is for what the user is doing just now.
    queue.splice(route === "trial" ? 0 : queue.length, 0, job);
    work();
  });
}

/**
 * A cached result, or null. On a miss it is fetched and `redraw` is called, unless a later drawing no longer asks for
 * it.
 * @param {string} route
 * @param {object} body
 * @param {{generation: number, redraw: () => void}} drawing
 * @returns {any}
 */
export function cachedFetch(route, body, drawing) {
  const key = JSON.stringify([route, body, store.project.filesRevision]);
  const known = kept.get(key);
  if (known) {
    known.askedAt = drawing.generation;
    return known.value;
  }
  const entry = { value: null, askedAt: drawing.generation };
  kept.set(key, entry);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  fetchInBackground(route, body, () => entry.askedAt === drawing.generation).then((value) => {
    entry.value = value;
    if (value === undefined) kept.delete(key);
    else drawing.redraw();
  });
  return null;
}
