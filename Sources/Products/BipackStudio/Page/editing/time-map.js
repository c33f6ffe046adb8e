import { store } from "../core/store.js";

/** How a layer's frames run through its file's seconds. It is the page's side of `TimeMap` in Swift. */
export class TimeMap {
  /** @param {import("../core/types.js").Span} span */
  constructor({ source, speed }) {
    this.source = source;
    this.secondsPerFrame = speed / store.project.fps;
  }

  /**
   * It runs on past the source's end, even in a loop, so that `framesTo` is its inverse.
   * @param {number} frames Since the layer's start.
   * @returns {number}
   */
  sourceTime(frames) {
    return (this.source?.start ?? 0) + frames * this.secondsPerFrame;
  }

  /**
   * @param {number} sourceTime
   * @returns {number} Frames since the layer's start.
   */
  framesTo(sourceTime) {
    return (sourceTime - (this.source?.start ?? 0)) / this.secondsPerFrame;
  }

  /**
   * @param {number} sourceTime
   * @returns {number} The time within the loop that it repeats.
   */
  wrapped(sourceTime) {
    if (!this.source?.loops) return sourceTime;
    const { start, end } = this.source;
    return start + ((sourceTime - start) % (end - start));
  }
}
