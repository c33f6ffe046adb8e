import { post } from "../core/api.js";
import { element, fill } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { clock, fileName } from "../core/formatting.js";
import { showError } from "../editing/edits.js";
import { pause } from "../viewer/player.js";
import { openDialog } from "./dialog.js";

const FORMATS = [
  ["mp4", "MP4: H.264, or HEVC for HDR"], ["webm", "WebM: VP9, keeps transparency"],
  ["mov", "MOV: ProRes if transparent"], ["gif", "GIF: no sound"], ["webp", "WebP: no sound, keeps transparency"],
  ["m4a", "M4A: only the sound"], ["mp3", "MP3: only the sound"],
];
const EFFORTS = [["medium", "Normal"], ["veryfast", "Quick, a larger file"], ["slow", "Slow, a smaller file"]];

const format = choices(FORMATS);
const preset = choices(EFFORTS);
const scale = element("select");
const status = element("div", { class: "export-status" });
const bar = element("progress", { max: 1 });
const figures = element("p");
const form = element(
  "fieldset", { class: "form" },
  element("label", {}, "Format", format), element("label", {}, "Size", scale), element("label", {}, "Encoding", preset),
);
const start = element("button", { class: "primary", onclick: startExport }, "Start export");
const cancel = element("button", { onclick: () => post("cancel").catch(showError) }, "Cancel export");
const download = element("a", { class: "button primary", href: "api/download" }, icon("download"), "Download");

/** @type {HTMLDialogElement | null} */
let dialog = null;
let wasRunning = false;

format.addEventListener("change", () => {
  preset.disabled = !["mp4", "webm"].includes(format.value);
  scale.disabled = ["m4a", "mp3"].includes(format.value);
});
watch(["exporting"], refresh);

export function showExportDialog() {
  if (dialog?.open) return;
  const sizes = [1, 0.5, 0.25].map((factor) => [factor, store.project.size.map((side) => Math.round(side * factor))]);
  fill(scale, ...sizes.map(([factor, size]) => element("option", { value: factor }, String(size).replace(",", " × "))));
  dialog = openDialog("Export", form, status, element("footer", {}, cancel, start, download));
}

function startExport() {
  pause();
  const effort = preset.disabled ? undefined : preset.value;
  post("export", { format: format.value, scale: Number(scale.value), preset: effort }).catch(showError);
}

function refresh() {
  const job = store.exporting;
  const isRunning = job?.phase === "running";
  form.disabled = isRunning;
  start.hidden = isRunning;
  cancel.hidden = !isRunning;
  download.hidden = job?.phase !== "done";
  start.classList.toggle("primary", download.hidden);
  if (job?.phase === "done") download.download = fileName(job.name);
  bar.value = job?.fraction ?? 0;
  figures.textContent = job && describe(job);
  figures.className = job?.phase ?? "";
  fill(status, isRunning && bar, job && figures);
  if (wasRunning && !isRunning) showExportDialog();
  wasRunning = isRunning;
}

/**
 * @param {import("../core/types.js").ExportJob} job
 * @returns {string}
 */
function describe({ phase, name, fraction, elapsed, bytes, error }) {
  if (phase === "failed") return error;
  if (phase === "cancelled") return "The export was cancelled.";
  if (phase === "done") return `Saved as ${name} (${(bytes / 1e6).toFixed(bytes < 1e5 ? 2 : 1)} MB).`;
  const left = elapsed && fraction > 0.02 ? `, ${clock(Math.ceil(elapsed / fraction - elapsed))} left` : "";
  return `Writing ${name}: ${Math.floor(100 * fraction)}%${left}`;
}

/**
 * @param {string[][]} options
 * @returns {HTMLSelectElement}
 */
function choices(options) {
  return element("select", {}, ...options.map(([value, label]) => element("option", { value }, label)));
}
