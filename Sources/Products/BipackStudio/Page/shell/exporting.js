import { post } from "../core/api.js";
import { element, fill, setText } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { clock, fileName, percent, timecode } from "../core/formatting.js";
import { markedRange } from "../editing/cutting.js";
import { inTurn, showError } from "../editing/edits.js";
import { copiedShare } from "../timeline/copying.js";
import { pause } from "../viewer/player.js";
import { openDialog } from "./dialog.js";

/** @typedef {import("../core/types.js").ExportJob} ExportJob */

const CUSTOM = { name: "custom", title: "Another format", summary: "Choose the format and the size yourself." };
const FORMATS = [
  ["mp4", "MP4: H.264, or HEVC for HDR"], ["webm", "WebM: VP9, keeps transparency"],
  ["mov", "MOV: ProRes if transparent"], ["gif", "GIF: no sound"], ["webp", "WebP: no sound, keeps transparency"],
  ["m4a", "M4A: only the sound"], ["mp3", "MP3: only the sound"],
];
const SCALES = [1, 0.5, 0.25];
const EFFORTS = [["medium", "Normal"], ["veryfast", "Quick, a larger file"], ["slow", "Slow, a smaller file"]];

const purposes = element("div", { class: "purposes", role: "radiogroup", "aria-label": "What it is for" });
const format = choices(FORMATS);
const preset = choices(EFFORTS);
const scale = choices(SCALES.map((factor) => [String(factor), ""]));
const custom = element(
  "div", { class: "form" },
  element("label", {}, "Format", format), element("label", {}, "Size", scale), element("label", {}, "Encoding", preset),
);
const onlyMarked = element("input", { type: "checkbox" });
const markedText = element("span");
const markedRow = element("label", { class: "check" }, onlyMarked, markedText);
const form = element("fieldset", { class: "form" }, purposes, custom, markedRow);
const status = element("div", { class: "export-status", role: "status" });
const bar = element("progress", { max: 1, "aria-label": "Progress" });
const start = element("button", { class: "primary", onclick: startExport }, "Start export");
const cancel = element("button", { onclick: () => post("cancel").catch(showError) }, "Cancel export");
const download = element("a", { class: "button primary", href: "api/download" }, icon("download"), "Download");

/** @type {HTMLDialogElement | null} */
let dialog = null;
let wasRunning = false;
/** @type {ExportJob | null} One that ended before the choices were last changed. */
let outdated = null;
/** Whether the dialog has stayed open since an export ended. It then tells of that one, whatever was edited. */
let isReporting = false;

form.addEventListener("change", () => {
  outdated = store.exporting;
  refresh();
});
watch(["catalogue"], () => fill(purposes, ...[...store.catalogue.exports, CUSTOM].map(purposeChoice)));
watch(["exporting", "project", "copying"], refresh);

export function showExportDialog() {
  if (dialog?.open) return;
  const sizeAt = (/** @type {number} */ factor) => store.project.size.map((side) => Math.round(side * factor));
  SCALES.forEach((factor, place) => setText(scale.options[place], sizeAt(factor).join(" × ")));
  dialog = openDialog("Export", form, status, element("footer", {}, cancel, start, download));
  dialog.classList.add("export");
  dialog.addEventListener("close", () => (isReporting = false));
  refresh();
}

/**
 * @param {{name: string, title: string, summary: string}} purpose
 * @param {number} place
 * @returns {HTMLElement}
 */
function purposeChoice({ name, title, summary }, place) {
  const radio = element("input", {
    type: "radio",
    name: "purpose",
    value: name,
    "aria-label": title,
    checked: place === 0 && "",
  });
  return element("label", {}, radio, element("strong", {}, title), element("span", {}, summary));
}

/** @returns {string | undefined} */
function chosenPurpose() {
  return /** @type {HTMLInputElement | null} */ (purposes.querySelector(":checked"))?.value;
}

function startExport() {
  pause();
  const range = onlyMarked.checked ? markedRange() : null;
  const own = { format: format.value, scale: Number(scale.value), preset: preset.disabled ? undefined : preset.value };
  const body = { ...(custom.hidden ? { purpose: chosenPurpose() } : own), from: range?.start, to: range?.end };
  inTurn(async () => void await post("export", body)).then(showError);
}

function refresh() {
  const isRunning = store.exporting?.phase === "running";
  const hasJustEnded = wasRunning && !isRunning;
  wasRunning = isRunning;
  isReporting = isReporting || hasJustEnded;
  if (hasJustEnded) showExportDialog();
  if (!dialog?.open) return;
  // A file that was made of another version, or with other choices, is not offered.
  const isCurrent = store.exporting?.revision === store.project.revision;
  const job = isRunning || ((isCurrent || isReporting) && store.exporting !== outdated) ? store.exporting : null;
  const isStale = job?.phase === "done" && !isCurrent;
  refreshForm();
  form.disabled = start.hidden = isRunning;
  cancel.hidden = !isRunning;
  download.hidden = job?.phase !== "done" || isStale;
  download.download = fileName(job?.name ?? "");
  start.classList.toggle("primary", download.hidden);
  bar.value = job?.fraction ?? 0;
  const lines = (job ? describe(job) : [forecast()]).filter(Boolean);
  if (isStale) lines.push("The film was edited meanwhile, and that file does not have those edits.");
  fill(status, isRunning && bar, ...lines.map((text) => element("p", { class: job?.phase ?? "forecast" }, text)));
}

function refreshForm() {
  const [range, { fps }] = [markedRange(), store.project];
  custom.hidden = chosenPurpose() !== CUSTOM.name;
  preset.disabled = !["mp4", "webm"].includes(format.value);
  scale.disabled = ["m4a", "mp3"].includes(format.value);
  markedRow.hidden = !range;
  if (range) setText(markedText, `Only what is marked: ${timecode(range.start, fps)} to ${timecode(range.end, fps)}`);
}

/** @returns {string} */
function forecast() {
  const share = chosenPurpose() === "source" ? copiedShare() : null;
  if (share === null) return "";
  return share > 0
    ? `${percent(share)} of the film will be copied.`
    : `Every frame will be encoded: ${store.copying?.reason}.`;
}

/**
 * @param {ExportJob} job
 * @returns {string[]}
 */
function describe(job) {
  const { phase, name, fraction, elapsed, bytes, error, reason, warnings } = job;
  if (phase === "failed") return [error];
  if (phase === "cancelled") return ["The export was cancelled."];
  if (phase === "done") {
    const others = warnings.filter((warning) => !reason || !warning.includes(reason));
    return [`Saved as ${name} (${(bytes / 1e6).toFixed(bytes < 1e5 ? 2 : 1)} MB).`, describeCopying(job), ...others];
  }
  const left = elapsed && fraction > 0.02 ? `, ${clock(Math.ceil(elapsed / fraction - elapsed))} left` : "";
  return [`Writing ${name}: ${Math.floor(100 * fraction)}%${left}`];
}

/**
 * @param {ExportJob} job
 * @returns {string}
 */
function describeCopying({ copied, cached, encoded, sound, reason }) {
  const all = copied + cached + encoded;
  const reused = cached > 0 ? `, and took ${cached} from an earlier export` : "";
  const video = `Copied ${copied} of ${all} frames (${percent(copied / all)})${reused}${reason ? `: ${reason}` : ""}.`;
  return [all > 0 && video, sound && `The sound was ${sound}.`].filter(Boolean).join(" ");
}

/**
 * @param {string[][]} options
 * @returns {HTMLSelectElement}
 */
function choices(options) {
  return element("select", {}, ...options.map(([value, label]) => element("option", { value }, label)));
}
