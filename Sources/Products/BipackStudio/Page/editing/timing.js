import { clamped, rounded } from "../core/formatting.js";
import { seconds, spanOf, valueAt } from "./document.js";
import { TimeMap } from "./time-map.js";

/** @typedef {import("../core/types.js").Change} Change */
/** @typedef {import("../core/types.js").Path} Path */

/** A layer's timing when a drag began, and the changes that move or trim it from there. All is in frames. */
export class Timing {
  /** @param {Path} layer An enabled one. */
  constructor(layer) {
    const parent = layer.slice(0, -2);
    this.layer = layer;
    this.keys = valueAt(layer);
    this.span = /** @type {import("../core/types.js").Span} */ (spanOf(layer));
    this.isInSequence = valueAt(parent).type === "sequence";
    this.origin = spanOf(parent)?.start ?? 0;
    this.timeMap = new TimeMap(this.span);
    // A loop or a freeze can be trimmed to any length, so its file sets no limit.
    this.source = this.span.source?.loops || this.timeMap.secondsPerFrame === 0 ? null : this.span.source;
  }

  /**
   * Clamps a drag, in frames, to where the layer or its edge can go.
   * @param {"start" | "end" | "whole"} part
   * @param {number} shift
   * @returns {number}
   */
  limit(part, shift) {
    const { start, end } = this.span;
    const whole = (/** @type {number} */ frames) => Math.floor(frames + 1e-3);
    if (part === "whole") return this.isInSequence ? 0 : Math.max(this.origin - start, shift);
    const [first, last] = this.source?.isReversed ? [this.source.length, 0] : [0, this.source?.length ?? 0];
    if (part === "end") {
      const unused = this.source ? start + whole(this.timeMap.framesTo(last)) - end : Infinity;
      return clamped(shift, start + 1 - end, Math.max(0, unused));
    }
    const room = this.isInSequence ? Infinity : start - this.origin;
    const trimmed = this.source ? whole(-this.timeMap.framesTo(first)) : Infinity;
    return clamped(shift, -Math.min(room, trimmed), end - start - 1);
  }

  /**
   * @param {"start" | "end" | "whole"} part
   * @param {number} shift
   * @returns {Change[]}
   */
  changes(part, shift) {
    const keys = Object.entries(this.shifted(part, shift));
    return keys.map(([key, value]) => ({ path: [...this.layer, key], set: value }));
  }

  /**
   * @param {"start" | "end" | "whole"} part
   * @param {number} shift
   * @returns {Record<string, number | undefined>} The keys that change.
   */
  shifted(part, shift) {
    const { start, end } = this.span;
    const hasEnd = this.keys.end !== undefined;
    const ending = hasEnd ? { end: seconds(end + shift - this.origin) } : { duration: seconds(end + shift - start) };
    if (part === "end") return ending;
    const starting = this.isInSequence ? {} : { start: seconds(start + shift - this.origin) || undefined };
    if (part === "whole") return { ...starting, ...(hasEnd && ending) };
    const skipped = this.source && this.timeMap.sourceTime(shift);
    const sourceKey = this.source?.isReversed ? "sourceEnd" : "sourceStart";
    return {
      ...starting,
      ...(skipped !== null && { [sourceKey]: Math.max(0, rounded(skipped, 4)) || undefined }),
      ...(!hasEnd && { duration: seconds(end - start - shift) }),
    };
  }
}
