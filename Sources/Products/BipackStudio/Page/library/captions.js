import { get } from "../core/api.js";
import { element, fill } from "../core/dom.js";
import { fileName } from "../core/formatting.js";
import { icon } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { addFile } from "../editing/adding.js";
import { pathOf, pathString, valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { select } from "../editing/selection.js";
import { flagValue, setting } from "../editing/values.js";
import { seek } from "../viewer/player.js";
import { askForUpload } from "./files.js";
import { WordList } from "./words.js";

/** The panel in which a transcript is corrected, and the film is cut by its words. */

/** @typedef {import("../core/types.js").Transcript} Transcript */

const correctButton = element("button", { onclick: correct }, icon("text"), "Correct");
const cutButton = element("button", { onclick: cut }, icon("scissors"), "Cut from the film");
const words = new WordList(() => {
  correctButton.disabled = words.selected.length !== 1 || !words.selected[0].word;
  cutButton.disabled = words.selected.length === 0;
});
const lit = element("input", { type: "checkbox", onchange: light });
const style = element("button", { class: "quiet", onclick: () => select(layers()) }, "Style…");
const editor = element(
  "div",
  { class: "captions" },
  element("div", { class: "options" }, element("label", { class: "check" }, lit, "Light the spoken word"), style),
  element(
    "p",
    { class: "hint" },
    "Double-click a word to correct it. Select words and press Delete to cut them from the film.",
  ),
  words.node,
  element("div", { class: "button-row" }, correctButton, cutButton),
);
const offer = element("div");

/** @type {Transcript[]} */
let transcripts = [];
/** @type {Transcript | undefined} */
let shown;
let fetchedFor = -1;
/** The revision that `transcripts` are of. */
let shownFor = -1;

/** @returns {HTMLElement} */
export function captionsPanel() {
  const panel = element("div", {}, offer, editor);
  words.node.addEventListener("dblclick", correct);
  words.node.addEventListener("keydown", pressKey);
  watch(["files"], () => fill(offer, ...offerParts()));
  watch(["project", "selection"], () => panel.hidden || refresh());
  watch(["playhead"], () => panel.hidden || words.markSpoken());
  new ResizeObserver(() => panel.hidden || refresh()).observe(panel);
  return panel;
}

/** @returns {HTMLElement[]} */
function offerParts() {
  const files = store.files.filter(({ kind }) => kind === "subtitles");
  const hint = "Open a transcript or subtitles: Whisper's JSON, SubRip or WebVTT. Bipack does not transcribe.";
  const buttons = files.map((file) =>
    element(
      "button",
      { onclick: () => addFile(file) },
      icon("subtitles"),
      element("span", {}, `Open ${fileName(file.name)}`),
    ),
  );
  const upload = element("button", { onclick: () => askForUpload(addFile) }, icon("upload"), "From this computer…");
  return [element("p", { class: "hint" }, hint), element("div", { class: "button-column" }, ...buttons, upload)];
}

/** It shows the transcript of the selected layer, or else the first. */
async function refresh() {
  const { revision } = store.project;
  if (fetchedFor !== revision) {
    fetchedFor = revision;
    const fetched = await get("transcripts").catch(() => []);
    if (fetchedFor !== revision) return;
    transcripts = fetched;
    shownFor = revision;
  }
  const selected = pathString(store.selection[0] ?? []);
  const chosen = transcripts.find((each) => each.layers.includes(selected)) ?? transcripts[0];
  if (JSON.stringify(chosen?.words) !== JSON.stringify(shown?.words)) words.show(chosen?.words ?? []);
  shown = chosen;
  offer.hidden = !!shown;
  editor.hidden = !shown;
  lit.checked = !!shown && !!valueAt(layers()[0]).highlight;
}

/** @returns {import("../core/types.js").Path[]} */
function layers() {
  return shown?.layers.map(pathOf) ?? [];
}

function light() {
  const paths = layers().map((layer) => [...layer, "highlight"]);
  edit(paths.map((path) => setting(path, flagValue(path, lit.checked))));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.target !== words.node) return;
  if (step) words.goTo(words.ends[1] < 0 ? 0 : words.ends[1] + step, event.shiftKey);
  else if (event.key === "Delete" || event.key === "Backspace") cut();
  else if (event.key === "Enter") correct();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

async function cut() {
  const { selected } = words;
  if (selected.length === 0) return;
  const range = { start: selected[0].start, end: selected[selected.length - 1].end };
  const revision = shownFor;
  words.select(-1, -1);
  const isMade = await edit(() => {
    // The frames are those of the transcript on show. After another edit they would be other footage.
    if (revision !== store.project.revision) throw new Error("The film changed meanwhile. Select the words again.");
    return [{ name: "removeRanges", ranges: [range] }];
  });
  if (isMade) seek(range.start);
}

/** An empty text leaves the word out of the captions, and in the film. */
function correct() {
  const [{ word, node } = { word: undefined, node: editor }] = words.selected;
  if (!word || correctButton.disabled || node.querySelector("input")) return;
  const before = word.correction ?? word.word;
  const input = element("input", { type: "text", "aria-label": `Correct "${before}"`, value: before });
  const text = node.textContent;
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") input.value = before;
    if (key === "Escape" || key === "Enter") words.node.focus();
  });
  input.addEventListener("blur", () => {
    const typed = input.value.trim();
    queueMicrotask(() => (node.textContent = text));
    if (typed !== before) edit([{ name: "correct", layers: layers(), time: word.time, word: word.word, text: typed }]);
  }, { once: true });
  fill(node, input);
  input.focus();
  input.select();
}
