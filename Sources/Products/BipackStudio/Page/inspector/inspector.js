import { byId, element, fill, setText } from "../core/dom.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { addTransition, deleteSelected, editSelected } from "../editing/cutting.js";
import { layerOf, nameOf, showsAt, spanOf, valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { effectsOf } from "../editing/effects.js";
import { select, selectedLayer, selectedLayers, selectedTransition } from "../editing/selection.js";
import { setting } from "../editing/values.js";
import { firstKeysOf } from "../library/chooser.js";
import { closeSource, seek } from "../viewer/player.js";
import { canvasParts, framingPart, isFootage } from "./canvas.js";
import { menu } from "./controls.js";
import { keyingButtons } from "./keying.js";
import { changing, group, partsOf } from "./parts.js";
import { line } from "./row.js";

/** @typedef {import("../core/types.js").Path} Path */
/** @typedef {import("../core/types.js").Section} Section */
/** @typedef {import("./types.js").Part} Part */

/** @type {Map<string, boolean>} Whether the user has left a section open. */
const opened = new Map();

export function mountInspector() {
  const title = element("span");
  const back = element("button", { class: "quiet", onclick: () => select([]) }, "Project settings");
  const heading = element("h2", {}, title, back);
  const structure = () => [
    store.catalogue.easings,
    store.selection,
    store.selection.map((path) => [valueAt(path)?.type, spanOf(path)?.hasSound]),
  ];
  const content = changing(structure, contentPart);
  fill(byId("inspector"), heading, element("div", { class: "panel" }, content.node));
  // It works on the film, which a source would hide.
  for (const name of ["pointerdown", "input", "click"]) byId("inspector").addEventListener(name, closeSource, true);
  watch(["project", "selection", "frame", "playhead", "catalogue", "transport"], () => {
    setText(title, headingText());
    back.hidden = store.selection.length === 0;
    content.refresh();
  });
}

/** @returns {string} */
function headingText() {
  const layers = selectedLayers();
  if (selectedTransition()) return "Transition";
  return layers.length === 1 ? nameOf(layers[0]) : layers.length > 1 ? `${layers.length} layers` : "Project";
}

/** @returns {Part} */
function contentPart() {
  const [transition, layers] = [selectedTransition(), selectedLayers()];
  if (transition) return transitionPart(transition);
  if (layers.length > 0) return layersPart(layers);
  const sections = store.catalogue.project.map((each) => sectionOf(each, [[]]));
  return group([section("Canvas", () => group(canvasParts())), ...sections]);
}

/**
 * Several layers of one type share their controls, but for their effects.
 * @param {Path[]} layers
 * @returns {Part}
 */
function layersPart(layers) {
  const single = selectedLayer();
  const types = new Set(layers.map((layer) => valueAt(layer).type));
  const all = types.size === 1 ? store.catalogue.layers[[...types][0]] ?? [] : [];
  const isHeard = layers.some((layer) => spanOf(layer)?.hasSound !== false || valueAt(layer).layers);
  const sections = all.filter(({ controls }) => isHeard || controls[0].name !== "volume");
  const sectionsOf = (/** @type {boolean} */ isContent) => (
    sections.filter((each) => each.isContent === isContent).map((each) => sectionOf(each, layers))
  );
  const framing = framingPart("On the canvas", "Sizes it to the whole canvas.", () => layers);
  return group([
    single ? outsideNotice(single) : groupButton(),
    single && isFootage(single) ? keyingButtons(single) : null,
    layers.every(isFootage) ? group([framing], "loose") : null,
    ...sectionsOf(true),
    single && changing(() => effectsOf(single).map(({ type }) => type), (names) => (
      group(names.map((type, place) => effectSection([...single, "effects", place], type)))
    )),
    ...sectionsOf(false),
  ]);
}

/**
 * @param {Path} layer
 * @returns {Part}
 */
function outsideNotice(layer) {
  const go = element("button", { onclick: () => seek(spanOf(layer)?.start ?? 0) }, "Go to it");
  const node = element("div", { class: "notice" }, element("span", {}, "The playhead is outside it."), go);
  return { node, refresh: () => (node.hidden = !spanOf(layer) || showsAt(layer) || store.transport.plays) };
}

/** @returns {Part} */
function groupButton() {
  const button = element("button", { onclick: () => editSelected("group") }, icon("group"), "Group them");
  return { node: element("div", { class: "button-row" }, button), refresh() {} };
}

/**
 * @param {Path} path
 * @returns {Part}
 */
function transitionPart(path) {
  const { transitions } = store.catalogue;
  const entryOf = (/** @type {string} */ type) => transitions.find(({ name }) => name === type);
  const types = menu("Kind", () => transitions.map(({ name }) => name), async (type) => {
    const keys = await firstKeysOf(entryOf(type) ?? transitions[0]);
    if (keys) await addTransition(keys, layerOf(path));
  });
  const slot = {
    control: { name: "type", type: "choice", summary: "How it takes over." },
    paths: [path],
    label: "Kind",
  };
  const remove = element("button", { onclick: deleteSelected }, icon("trash"), "Make it a plain cut");
  return group([
    group([
      {
        node: line(slot, [element("div", { class: "control" }, ...types.nodes)]),
        refresh: () => types.show(valueAt(path)?.type, true),
      },
      partsOf(entryOf(valueAt(path)?.type)?.controls ?? [], [path]),
    ], "loose"),
    { node: element("div", { class: "button-row" }, remove), refresh() {} },
  ]);
}

/**
 * @param {Path} path
 * @param {string} type
 * @returns {Part}
 */
function effectSection(path, type) {
  const name = titleOf(type).toLowerCase();
  const place = Number(path[path.length - 1]);
  const raise = tool("up", `Apply ${name} earlier`, () => edit([{ name: "reorder", path, place: place - 1 }]));
  const remove = tool("close", `Remove ${name}`, () => edit([setting(path, undefined)]));
  const controls = store.catalogue.effects.find((effect) => effect.name === type)?.controls ?? [];
  const made = section(titleOf(type), () => partsOf(controls, [path]), place > 0 ? [raise, remove] : [remove]);
  made.node.classList.add("effect");
  return made;
}

/**
 * @param {Section} described
 * @param {Path[]} owners
 * @returns {Part}
 */
function sectionOf({ title, controls, isFolded, note }, owners) {
  function build() {
    const parts = partsOf(controls, owners);
    if (note) parts.node.append(element("p", { class: "hint" }, note));
    return parts;
  }
  return section(title, build, [], isFolded);
}

/**
 * @param {string} title
 * @param {() => Part} build Is called only when it is open.
 * @param {HTMLElement[]} [tools]
 * @param {boolean} [isFolded] How it starts.
 * @returns {Part}
 */
function section(title, build, tools = [], isFolded = false) {
  const summary = element("summary", {}, icon("forward"), element("span", {}, title), ...tools);
  const node = element("details", { "aria-label": title }, summary);
  const content = changing(() => node.open, (isOpen) => (isOpen ? build() : null));
  node.append(content.node);
  node.open = opened.get(title) ?? !isFolded;
  node.addEventListener("toggle", () => {
    opened.set(title, node.open);
    if (node.isConnected) content.refresh();
  });
  return { node, refresh: content.refresh };
}
