export const PEAKS_PER_SECOND = 100;

/**
 * Draws the peaks of a sound, standing on the bottom of an area.
 * @param {CanvasRenderingContext2D} context
 * @param {Uint8Array} peaks
 * @param {{left: number, right: number, bottom: number, height: number}} area
 * @param {(x: number) => number} peakAt Which of the peaks lies at an x.
 * @param {(x: number) => number} gainAt
 */
export function drawPeaks(context, peaks, { left, right, bottom, height }, peakAt, gainAt) {
  context.fillStyle = "#ffffff80";
  context.beginPath();
  for (let x = Math.floor(left); x < right; x++) {
    const [from, to] = [peakAt(x), peakAt(x + 1)].map(Math.floor).sort((a, b) => a - b);
    let peak = 0;
    for (let at = from; at < Math.min(peaks.length, Math.max(from + 1, to)); at++) peak = Math.max(peak, peaks[at]);
    // The square root makes quiet sound visible.
    const size = Math.max(1, height * Math.sqrt(Math.min(1, (gainAt(x) * peak) / 255)));
    context.rect(x, bottom - size, 1, size);
  }
  context.fill();
}
