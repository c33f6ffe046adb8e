import { clamped, rounded, timecode } from "../core/formatting.js";
import { set, store } from "../core/store.js";
import { select } from "../editing/selection.js";
import { setting } from "../editing/values.js";
import { pause, seek } from "../viewer/player.js";
import { secondsText, timelineDrag } from "./gesture.js";
import { snapper } from "./snapping.js";
import { LOUDEST, volumeAt } from "./strips.js";

/** The drags on what lies inside a bar: its fades, its gain, its keyframes and its transition. */

/** @typedef {import("./rows.js").Bar} Bar */

/** However low the bar is, the pointer must go this far to pass all of the volume's range. */
const LEAST_GAIN_PIXELS = 80;

/**
 * @param {number} frames
 * @returns {number} Near enough to count as exactly so many frames.
 */
function seconds(frames) {
  return rounded(frames / store.project.fps, store.project.fps > 200 ? 5 : 3);
}

/**
 * @param {PointerEvent} press
 * @param {Bar} bar
 * @param {"fadeIn" | "fadeOut"} key
 */
export function dragFade(press, { path, span }, key) {
  const before =
    key === "fadeIn" ? (span.fadeIn?.[1] ?? span.start) - span.start : span.end - (span.fadeOut?.[0] ?? span.end);
  timelineDrag(press, "live", (frames) => {
    const length = clamped(before + Math.round(key === "fadeIn" ? frames : -frames), 0, span.end - span.start);
    return {
      operations: [setting([...path, key], seconds(length) || undefined)],
      tip: `Fade ${key === "fadeIn" ? "in" : "out"} ${secondsText(length)}`,
    };
  });
}

/**
 * An animated volume gets a keyframe at the playhead.
 * @param {PointerEvent} press
 * @param {Bar} bar
 */
export function dragGain(press, bar) {
  const frame = store.playhead;
  const before = volumeAt(bar, frame);
  timelineDrag(press, "live", (_, { clientY }) => {
    const volume = rounded(
      clamped(before + (LOUDEST * (press.clientY - clientY)) / LEAST_GAIN_PIXELS, 0, Math.max(LOUDEST, before)),
      2,
    );
    const decibels = volume === 0 ? "silent" : `${rounded(20 * Math.log10(volume), 1)} dB`;
    return { operations: [setting([...bar.path, "volume"], volume, frame)], tip: `Volume ${volume}×, ${decibels}` };
  });
}

/**
 * @param {Bar} bar
 * @param {number} frame
 */
export function selectKeyframes({ path, span }, frame) {
  select([path]);
  pause();
  seek(Math.min(frame, span.end - 1));
  set("keyframe", frame);
}

/**
 * All the layer's keyframes of one frame move together, between their neighbours.
 * @param {PointerEvent} press
 * @param {Bar} bar
 * @param {number} frame
 */
export function dragKeyframes(press, bar, frame) {
  const { path, span, keyframes } = bar;
  const place = keyframes.indexOf(frame);
  const [least, most] = [
    (keyframes[place - 1] ?? span.start - 1) + 1,
    Math.max(frame, Math.min(keyframes[place + 1] ?? Infinity, span.end) - 1),
  ];
  const snap = snapper([frame]);
  let to = frame;
  timelineDrag(press, "live", (frames) => {
    to = clamped(frame + snap(frames), least, most);
    return { operations: [{ name: "moveKeyframes", path, frame, to }], tip: timecode(to, store.project.fps) };
  }, (_, isMade) => selectKeyframes(bar, isMade ? to : frame));
}

/**
 * It grows or shrinks on both sides of its cut.
 * @param {PointerEvent} press
 * @param {Bar} bar The clip that it leads into.
 * @param {1 | -1} side
 */
export function dragTransition(press, { path, span }, side) {
  timelineDrag(press, "live", (frames) => {
    const length = Math.max(1, (span.overlap ?? 0) + Math.round(2 * side * frames));
    return {
      operations: [setting([...path, "transition", "duration"], seconds(length))],
      tip: secondsText(length),
    };
  });
}
