import { post } from "../core/api.js";
import { titleOf } from "../core/formatting.js";
import { store } from "../core/store.js";
import { clearErrors, toast } from "../core/toast.js";
import { layerOf, nameOf, pathOf, written } from "./document.js";
import { choices, receiveProject } from "./selection.js";

/** Sends edits to the server, one after another. */

/** @typedef {import("../core/types.js").Operation} Operation */
/** @typedef {Operation[] | (() => Operation[])} Operations A function is asked once the edits before it are made. */
/** @typedef {{send: () => Promise<void>, gesture?: string, finish: (error: any) => void}} Job */

/** @type {Job[]} The first is on its way. */
const queue = [];

window.addEventListener("beforeunload", (event) => {
  if (queue.length > 0) event.preventDefault();
});

/**
 * A new id for a drag or other gesture. Edits with the same id are one step of undo, and the operations of each are
 * made on the project as it was before the first.
 * @returns {string}
 */
export function newGesture() {
  return String(Math.random());
}

/**
 * Changes the project in one step of undo, or says why not.
 * @param {Operations} operations
 * @param {string} [gesture] A waiting edit of the same gesture gives way to this one.
 * @returns {Promise<boolean>}
 */
export function edit(operations, gesture) {
  return attempt(operations, gesture).then(showError);
}

/**
 * An edit whose failure the caller deals with.
 * @param {Operations} operations
 * @param {string} [gesture]
 * @returns {Promise<any>} What went wrong, or null.
 */
export function attempt(operations, gesture) {
  return inTurn(async () => {
    const list = Array.isArray(operations) ? operations : operations();
    if (list.length > 0) await send("edit", { revision: store.project.revision, operations: list, gesture });
  }, gesture);
}

/**
 * The edits of one drag. A refused step leaves the last good one, and is told only if the drag ends there.
 * @returns {{step: (operations: Operation[]) => void, end: () => Promise<boolean>}}
 */
export function dragEdits() {
  const gesture = newGesture();
  let last = Promise.resolve(null);
  let sent = "";
  return {
    step(operations) {
      if (JSON.stringify(operations) !== sent) last = attempt(operations, gesture);
      sent = JSON.stringify(operations);
    },
    end: () => last.then(showError),
  };
}

/**
 * Undo, redo and the like, in their turn among the edits.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>} What went wrong, or null.
 */
export function request(route, body = {}) {
  return inTurn(() => send(route, body));
}

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<boolean>}
 */
export function command(route, body) {
  return request(route, body).then(showError);
}

/**
 * Does something once the edits before it have been made.
 * @param {() => Promise<void>} work
 * @param {string} [gesture]
 * @returns {Promise<any>} What went wrong, or null.
 */
export function inTurn(work, gesture) {
  return new Promise((finish) => {
    if (gesture && queue.length > 1 && queue[queue.length - 1].gesture === gesture) queue.pop()?.finish(null);
    if (queue.push({ send: work, gesture, finish }) === 1) workOff();
  });
}

/**
 * @param {Error | null} error
 * @returns {boolean}
 */
export function showError(error) {
  if (error) toast(withNames(error.message), "error");
  return !error;
}

/**
 * @param {string} message It may begin with a path, such as `layers[1].fadeOut`.
 * @returns {string} With the names that the page shows for that layer and that key.
 */
function withNames(message) {
  return message.replace(/^layers\[[\w.[\]]*(?=: )/, (found) => {
    const path = pathOf(found);
    const layer = layerOf(path);
    const keys = path.slice(layer.length).filter((step) => typeof step === "string").map(String);
    return written(layer) ? [nameOf(layer), ...keys.slice(-1).map(titleOf)].join(" → ") : found;
  });
}

/**
 * @param {string} route
 * @param {object} body
 */
async function send(route, body) {
  const { count } = choices;
  const { selection, ...project } = await (await post(route, body)).json();
  clearErrors();
  receiveProject(project, count === choices.count ? selection : undefined);
}

async function workOff() {
  document.body.setAttribute("aria-busy", "true");
  for (; queue.length > 0; queue.shift()) {
    const job = queue[0];
    job.finish(await job.send().then(() => null, (error) => error));
  }
  document.body.setAttribute("aria-busy", "false");
}
