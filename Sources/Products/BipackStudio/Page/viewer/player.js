import { post } from "../core/api.js";
import { set, store } from "../core/store.js";
import { clamped } from "../core/formatting.js";
import { enableSound } from "./sound.js";

/** The controls of the server's player. */

/** @type {object | null} What has been asked while the last order was on its way. */
let waiting = null;
let isSending = false;
/** @type {number | null} The frame that was asked for and has not come. */
let wanted = null;

/** @param {{plays?: boolean, loops?: boolean, frame?: number, width?: number, height?: number}} order */
export async function tellPlayer(order) {
  waiting = { ...waiting, ...order };
  if (isSending) return;
  isSending = true;
  while (waiting) {
    const sent = post("player", waiting);
    waiting = null;
    // If the studio has stopped, a banner says so.
    await sent.catch(() => null);
  }
  isSending = false;
}

export function play() {
  enableSound();
  tellPlayer({ plays: true });
  set("transport", { ...store.transport, plays: true });
}

export function pause() {
  tellPlayer({ plays: false });
  set("transport", { ...store.transport, plays: false });
}

export function togglePlay() {
  if (store.transport.plays) pause();
  else play();
}

export function toggleLoop() {
  tellPlayer({ loops: !store.transport.loops });
  set("transport", { ...store.transport, loops: !store.transport.loops });
}

/** @param {number} frame */
export function seek(frame) {
  const exact = clamped(Math.floor(frame), 0, store.project.frameCount - 1);
  if (exact === store.playhead && !store.transport.plays) return;
  wanted = exact;
  set("playhead", exact);
  tellPlayer({ frame: exact });
}

/** @param {number} frames */
export function step(frames) {
  pause();
  seek(store.playhead + frames);
}

/**
 * Moves the playhead to a frame that has arrived, unless a seek to another is pending.
 * @param {number} frame
 */
export function markShown(frame) {
  const isAnswer = frame === Math.min(wanted ?? frame, store.project.frameCount - 1);
  if (!isAnswer && (isSending || !store.transport.plays)) return;
  wanted = null;
  set("playhead", frame);
}
