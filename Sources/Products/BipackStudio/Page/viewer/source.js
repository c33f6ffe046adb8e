import { cachedFetch } from "../core/background.js";
import { byId, drag, element, fill, setText } from "../core/dom.js";
import { timecode } from "../core/formatting.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { addFile, atPlayhead } from "../editing/adding.js";
import { drawPeaks, PEAKS_PER_SECOND } from "../timeline/waveform.js";
import { mark, pause, seek } from "./player.js";

/** The bar under the source monitor, where a stretch of a file is marked before it is added. */

const wave = element("canvas", { width: 960, height: 96 });
const stretch = element("div", { class: "stretch" });
const playhead = element("div", { class: "needle" });
const scrubber = element(
  "div", { id: "source-scrubber", role: "slider", tabindex: 0, "aria-label": "Place in the file", "aria-valuemin": 0 },
  wave, stretch, playhead,
);
const waveDrawing = { generation: 0, redraw: drawWave };

export function mountSource() {
  const marked = element("span", { class: "marked" });
  const marks = element(
    "div", { class: "marks" },
    tool("markIn", "Mark in", () => mark("from"), "I"), tool("markOut", "Mark out", () => mark("to"), "O"), marked,
  );
  const overlayLabel = element("span");
  const overlay = element("button", { onclick: () => addSource(false) }, icon("overlay"), overlayLabel);
  const append = element(
    "button",
    { class: "primary", onclick: () => addSource(true) },
    icon("plus"),
    "Add to main track",
  );
  fill(byId("source-bar"), scrubber, element("div", { class: "actions" }, marks, overlay, append));
  scrubber.addEventListener("pointerdown", scrub);

  watch(["source"], () => {
    const { source } = store;
    byId("source-bar").hidden = !source;
    scrubber.hidden = marks.hidden = !source?.hasDuration;
    append.hidden = source?.kind === "audio";
    overlay.classList.toggle("primary", append.hidden);
    overlayLabel.textContent = append.hidden ? "Add at the playhead" : "Lay over";
    drawWave();
  });
  watch(["source", "sourcePlayhead", "sourceMarks"], () => {
    const { frameCount = 1, fps = 30 } = store.source ?? {};
    const { from = 0, to = frameCount } = store.sourceMarks;
    const share = (/** @type {number} */ frames) => `${(100 * frames) / frameCount}%`;
    Object.assign(stretch.style, { left: share(from), width: share(to - from) });
    playhead.style.left = share(store.sourcePlayhead + 0.5);
    scrubber.setAttribute("aria-valuemax", String(frameCount - 1));
    scrubber.setAttribute("aria-valuenow", String(store.sourcePlayhead));
    setText(marked, `${timecode(from, fps)} to ${timecode(to, fps)}`);
  });
}

/** @param {boolean} isOnMainTrack Sound alone always goes to the playhead. */
export function addSource(isOnMainTrack) {
  const { source, sourceMarks } = store;
  if (source) addFile(source, isOnMainTrack && source.kind !== "audio" ? { isOnMainTrack } : atPlayhead(), sourceMarks);
}

/** @param {PointerEvent} press */
function scrub(press) {
  const { left, width } = scrubber.getBoundingClientRect();
  const follow = (/** @type {PointerEvent} */ event) => (
    seek(((event.clientX - left) / width) * (store.source?.frameCount ?? 1))
  );
  pause();
  follow(press);
  drag(press, follow);
}

function drawWave() {
  const { source } = store;
  const context = /** @type {CanvasRenderingContext2D} */ (wave.getContext("2d"));
  context.clearRect(0, 0, wave.width, wave.height);
  waveDrawing.generation++;
  const peaks = source?.hasDuration && cachedFetch("waveform", { file: source.name }, waveDrawing);
  if (!source || !peaks) return;
  const peaksPerPixel = ((source.frameCount / source.fps) * PEAKS_PER_SECOND) / wave.width;
  const area = { left: 0, right: wave.width, bottom: wave.height, height: wave.height };
  drawPeaks(context, peaks, area, (x) => x * peaksPerPixel, () => 1);
}
