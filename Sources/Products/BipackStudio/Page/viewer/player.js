import { post } from "../core/api.js";
import { set, store, update } from "../core/store.js";
import { clamped } from "../core/formatting.js";
import { toast } from "../core/toast.js";
import { enableSound } from "./sound.js";

/** The controls of the server's two players. They act on the source monitor while that is open. */

/** @typedef {{plays?: boolean, loops?: boolean, frame?: number, time?: string}} Order */

const FASTEST_SHUTTLE = 8;
const SHUTTLE_MILLISECONDS = 50;

/** One player, and the topics of the store that are its own. */
class Monitor {
  /**
   * @param {"project" | "source"} name
   * @param {"playhead" | "sourcePlayhead"} playhead
   * @param {"marks" | "sourceMarks"} marks
   */
  constructor(name, playhead, marks) {
    this.name = name;
    this.playhead = playhead;
    this.marks = marks;
    /** @type {object | null} What has been asked while the last order was on its way. */
    this.waiting = null;
    this.isSending = false;
    /** @type {number | null} The frame that was asked for and has not come. */
    this.wanted = null;
  }

  /** @returns {{size: number[], fps: number, frameCount: number, hasDuration: boolean}} */
  get facts() {
    return store[this.name] ?? store.project;
  }

  /** @param {Order & {inspection?: object, width?: number, height?: number}} order */
  async tell(order) {
    this.waiting = { ...this.waiting, ...order };
    if (this.isSending) return;
    this.isSending = true;
    while (this.waiting) {
      const sent = post("player", { ...this.waiting, monitor: this.name });
      this.waiting = null;
      // If the studio has stopped, a banner says so.
      await sent.catch((error) => error.status && toast(error.message, "error"));
    }
    this.isSending = false;
  }

  /**
   * Moves the playhead to a frame that has arrived, unless a seek to another is pending.
   * @param {number} frame
   */
  markShown(frame) {
    const isAnswer = frame === Math.min(this.wanted ?? frame, this.facts.frameCount - 1);
    if (!isAnswer && (this.isSending || !store.transport.plays)) return;
    this.wanted = null;
    set(this.playhead, frame);
  }
}

export const monitors = {
  project: new Monitor("project", "playhead", "marks"),
  source: new Monitor("source", "sourcePlayhead", "sourceMarks"),
};

let shuttleTimer = 0;

/** @returns {Monitor} */
export function activeMonitor() {
  return store.source ? monitors.source : monitors.project;
}

/** @returns {boolean} */
export function isMoving() {
  return store.transport.plays || store.shuttle !== 0;
}

export function play() {
  stopShuttle();
  enableSound();
  activeMonitor().tell({ plays: true });
  set("transport", { ...store.transport, plays: true });
}

export function pause() {
  stopShuttle();
  if (store.transport.plays) activeMonitor().tell({ plays: false });
  set("transport", { ...store.transport, plays: false });
}

export function togglePlay() {
  if (isMoving()) pause();
  else play();
}

export function toggleLoop() {
  for (const monitor of Object.values(monitors)) monitor.tell({ loops: !store.transport.loops });
  set("transport", { ...store.transport, loops: !store.transport.loops });
}

/** @param {number} frame */
export function seek(frame) {
  const monitor = activeMonitor();
  const exact = clamped(Math.floor(frame), 0, monitor.facts.frameCount - 1);
  if (exact === store[monitor.playhead] && !store.transport.plays) return;
  monitor.wanted = exact;
  set(monitor.playhead, exact);
  monitor.tell({ frame: exact });
}

/** @param {string} time As a project writes one. */
export function seekToTime(time) {
  pause();
  activeMonitor().wanted = null;
  activeMonitor().tell({ frame: undefined, time });
}

/** @param {number} frames */
export function step(frames) {
  pause();
  seek(store[activeMonitor().playhead] + frames);
}

/**
 * J and L. Each press in one direction doubles the speed. Only the player's own speed has sound.
 * @param {1 | -1} direction
 */
export function shuttle(direction) {
  // The server's word that it plays may arrive after the next press.
  const now = store.shuttle || (store.transport.plays ? 1 : 0);
  const speed = Math.sign(now) === direction ? clamped(2 * now, -FASTEST_SHUTTLE, FASTEST_SHUTTLE) : direction;
  if (speed === 1) {
    play();
    return;
  }
  pause();
  const { facts, playhead } = activeMonitor();
  const [first, began] = [store[playhead], performance.now()];
  set("shuttle", speed);
  shuttleTimer = setInterval(() => {
    const frame = first + (speed * facts.fps * (performance.now() - began)) / 1000;
    seek(frame);
    if (frame < 0 || frame >= facts.frameCount) stopShuttle();
  }, SHUTTLE_MILLISECONDS);
}

function stopShuttle() {
  clearInterval(shuttleTimer);
  set("shuttle", 0);
}

/**
 * Marks the frame on show as the first of a stretch, or as its last. A mark that it crosses goes.
 * @param {"from" | "to"} edge
 */
export function mark(edge) {
  const { playhead, marks } = activeMonitor();
  const both = { ...store[marks], [edge]: store[playhead] + (edge === "to" ? 1 : 0) };
  set(marks, (both.from ?? -1) < (both.to ?? Infinity) ? both : { [edge]: both[edge] });
}

/** @param {import("../core/types.js").FileEntry} file */
export async function openSource(file) {
  pause();
  monitors.source.wanted = null;
  const { size, fps, frameCount, hasDuration } = await (await post("source", { file: file.name })).json();
  update({ source: { ...file, size, fps, frameCount, hasDuration }, sourcePlayhead: 0, sourceMarks: {} });
}

export function closeSource() {
  if (!store.source) return;
  pause();
  set("source", null);
  post("source").catch(() => null);
}
