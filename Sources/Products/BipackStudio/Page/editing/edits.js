import { post } from "../core/api.js";
import { receiveProject, store } from "../core/store.js";
import { toast } from "../core/toast.js";

/** @typedef {import("../core/types.js").Change} Change */
/** @typedef {{route: string, body: () => object, gesture?: string, finish: (error: any) => void}} Job */

/** @type {Job[]} The first is on its way. */
const queue = [];

window.addEventListener("beforeunload", (event) => {
  if (queue.length > 0) event.preventDefault();
});

/**
 * A new id for a drag or other gesture. Edits with the same id are one step of undo.
 * @returns {string}
 */
export function newGesture() {
  return String(Math.random());
}

/**
 * Changes the project, or says why not.
 * @param {() => Change[]} changes Is asked when the edits before it have been made.
 * @param {string} [gesture] A waiting edit of the same gesture gives way to this one.
 * @returns {Promise<boolean>}
 */
export function edit(changes, gesture) {
  return attempt(changes, gesture).then(showError);
}

/**
 * Has the library split, trim, move, copy or delete a layer, or says why it cannot.
 * @param {import("../core/types.js").Path} layer
 * @param {import("../core/types.js").Operation} operation
 * @param {string} [gesture] Each operation of one gesture is made on the project as it was before the first.
 * @returns {Promise<boolean>}
 */
export function operate(layer, operation, gesture) {
  const places = layer.filter((step) => typeof step === "number");
  const body = () => ({ revision: store.project.revision, operation: { ...operation, layer: places }, gesture });
  return enqueue("edit", body, gesture).then(showError);
}

/**
 * An edit whose failure the caller deals with.
 * @param {() => Change[]} changes
 * @param {string} [gesture]
 * @returns {Promise<any>} What went wrong, or null.
 */
export function attempt(changes, gesture) {
  return enqueue("edit", () => ({ revision: store.project.revision, changes: changes(), gesture }), gesture);
}

/**
 * Undo, redo and the like, in their turn among the edits.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<boolean>}
 */
export function command(route, body = {}) {
  return enqueue(route, () => body).then(showError);
}

/**
 * @param {string} route
 * @param {() => object} body
 * @param {string} [gesture]
 * @returns {Promise<any>} What went wrong, or null.
 */
export function enqueue(route, body, gesture) {
  return new Promise((finish) => {
    if (gesture && queue.length > 1 && queue[queue.length - 1].gesture === gesture) queue.pop()?.finish(null);
    if (queue.push({ route, body, gesture, finish }) === 1) work();
  });
}

async function work() {
  for (; queue.length > 0; queue.shift()) {
    const job = queue[0];
    try {
      receiveProject(await (await post(job.route, job.body())).json());
      job.finish(null);
    } catch (error) {
      job.finish(error);
    }
  }
}

/**
 * @param {Error | null} error
 * @returns {boolean}
 */
export function showError(error) {
  if (error) toast(error.message, "error");
  return !error;
}
