import { element, fill, paint, setPressed, setText } from "../core/dom.js";
import { fetchInBackground } from "../core/background.js";
import { store, watch } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { valueAt } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { adding, effectOf, effectTargets, targetsText } from "../editing/effects.js";
import { select } from "../editing/selection.js";
import { setting } from "../editing/values.js";
import { card, CARD_PICTURE } from "./cards.js";

/** @typedef {import("../core/types.js").Path} Path */

const EFFECT = "look";
const ORIGINAL = "original";
/** The thumbnails wait this long for scrubbing or a drag to rest. */
const REST_MILLISECONDS = 200;

const hint = element("p", { class: "hint" });
const grid = element("div", { class: "cards" });
/** @type {{name: string, button: HTMLButtonElement, canvas: HTMLCanvasElement}[]} */
let looks = [];
let round = 0;

/** @returns {HTMLElement} */
export function looksPanel() {
  const panel = element("div", {}, hint, grid);
  watch(["catalogue"], () => {
    const names = store.catalogue.effects.find(({ name }) => name === EFFECT)?.controls[0].choices ?? [];
    looks = [ORIGINAL, ...names].map((name) => {
      const canvas = element("canvas");
      return { name, canvas, button: card(titleOf(name), [canvas], { onclick: () => choose(name) }) };
    });
    fill(grid, ...looks.map(({ button }) => button));
  });
  watch(["project", "playhead", "selection", "transport", "frame"], () => panel.hidden || refresh());
  new ResizeObserver(() => panel.hidden || refresh()).observe(panel);
  return panel;
}

/** @param {string} name */
function choose(name) {
  const layers = effectTargets();
  select(layers);
  edit(() => changing(layers, name));
}

/**
 * @param {Path[]} layers
 * @param {string} name
 * @returns {import("../core/types.js").Operation[]}
 */
function changing(layers, name) {
  return layers.flatMap((layer) => {
    const look = effectOf(layer, EFFECT);
    if (name === ORIGINAL) return look ? [setting(look, undefined)] : [];
    return [look ? setting([...look, "name"], name) : adding(layer, { type: EFFECT, name })];
  });
}

function refresh() {
  const layers = effectTargets();
  const look = layers[0] && effectOf(layers[0], EFFECT);
  setText(hint, layers.length > 0 ? targetsText(layers) : "Add a clip to try the looks on it.");
  grid.hidden = layers.length === 0;
  for (const { name, button } of looks) setPressed(button, name === (look ? valueAt(look).name : ORIGINAL));
  const thisRound = ++round;
  if (!grid.hidden && !store.transport.plays)
    setTimeout(() => drawAll(layers, () => thisRound === round), REST_MILLISECONDS);
}

/**
 * @param {Path[]} layers
 * @param {() => boolean} isWanted
 */
async function drawAll(layers, isWanted) {
  for (const { name, canvas } of looks) {
    if (!isWanted()) return;
    const trial = { operations: changing(layers, name), frame: store.playhead, ...CARD_PICTURE };
    const bitmap = await fetchInBackground("trial", trial, isWanted);
    if (bitmap) paint(canvas, bitmap);
  }
}
