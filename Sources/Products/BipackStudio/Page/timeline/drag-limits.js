import { isInSequence, spanOf } from "../editing/document.js";
import { TimeMap } from "../editing/time-map.js";

/**
 * How many frames a drag may move a layer or one of its edges, so that the bar stops where the edit would be refused.
 * @param {import("../core/types.js").Path} layer An enabled one.
 * @param {"start" | "end" | "whole"} part
 * @returns {[number, number]}
 */
export function dragLimits(layer, part) {
  const span = /** @type {import("../core/types.js").Span} */ (spanOf(layer));
  const room = isInSequence(layer) ? Infinity : span.start - Math.ceil(spanOf(layer.slice(0, -2))?.origin ?? 0);
  if (part === "whole") return isInSequence(layer) ? [0, 0] : [-room, Infinity];

  const timeMap = new TimeMap(span);
  // A loop or a freeze can be trimmed to any length, so its file sets no limit.
  const source = span.source?.loops || timeMap.secondsPerFrame === 0 ? null : span.source;
  const [first, last] = source?.isReversed ? [source.length, 0] : [0, source?.length ?? 0];
  const whole = (/** @type {number} */ frames) => (source ? Math.floor(frames + 1e-3) : Infinity);
  const length = span.end - span.start;
  if (part === "end") return [1 - length, Math.max(0, whole(timeMap.framesTo(last)) - length)];
  return [-Math.min(room, whole(-timeMap.framesTo(first))), length - 1];
}
