import { clamped } from "../core/formatting.js";
import { store } from "../core/store.js";

/** How a layer's frames run through its file's seconds. It is the page's side of `TimeMap` in Swift. */
export class TimeMap {
  /** @param {import("../core/types.js").Span} span */
  constructor({ start, end, source, speed, distances }) {
    this.source = source;
    this.frames = Math.max(1, end - start);
    const sinceStart = distances ?? [0, (this.frames * speed) / store.project.fps];
    /** The file's seconds that have been played, at even steps from the layer's start to its end. */
    this.distances = sinceStart.map((played) => played + (source?.skipped ?? 0));
  }

  /** @returns {number} On average. */
  get secondsPerFrame() {
    return (this.distances[this.distances.length - 1] - this.distances[0]) / this.frames;
  }

  /**
   * Beyond the layer's ends it goes on at the speed that it has there.
   * @param {number} frames Since the layer's start.
   * @returns {number} The file's seconds that have been played, in whichever direction.
   */
  distance(frames) {
    const steps = (frames / this.frames) * (this.distances.length - 1);
    const index = clamped(Math.floor(steps), 0, this.distances.length - 2);
    return this.distances[index] + (steps - index) * (this.distances[index + 1] - this.distances[index]);
  }

  /**
   * @param {number} frames Since the layer's start.
   * @returns {number} The time that shows then: a loop starts again, and any other clip holds its last frame.
   */
  shownTime(frames) {
    if (!this.source) return 0;
    const length = this.source.end - this.source.start;
    const distance = this.distance(frames);
    return this.sourceTimeAfter(this.source.loops ? distance % length : Math.min(distance, length));
  }

  /**
   * @param {number} sourceTime
   * @returns {number} Frames since the layer's start. It is infinite for a time that a freeze never reaches.
   */
  framesTo(sourceTime) {
    const { distances } = this;
    const wanted = (sourceTime - this.sourceTimeAfter(0)) * (this.source?.isReversed ? -1 : 1);
    const index = clamped(distances.filter((distance) => distance <= wanted).length - 1, 0, distances.length - 2);
    const share = (wanted - distances[index]) / (distances[index + 1] - distances[index]) || 0;
    return ((index + share) / (distances.length - 1)) * this.frames;
  }

  /**
   * @param {number} distance
   * @returns {number}
   */
  sourceTimeAfter(distance) {
    return this.source?.isReversed ? this.source.end - distance : (this.source?.start ?? 0) + distance;
  }
}
