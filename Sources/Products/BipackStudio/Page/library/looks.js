import { element, fill, paint } from "../core/dom.js";
import { fetchInBackground } from "../core/background.js";
import { set, store, watch } from "../core/store.js";
import { titleOf } from "../core/formatting.js";
import { nameOf } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { adding, effectsOf, effectTarget, removing } from "../editing/effects.js";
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
  const panel = element("div", { class: "panel", role: "tabpanel" }, hint, grid);
  watch(["effects"], () => {
    const names = store.effects.find(({ name }) => name === EFFECT)?.parameters[0].choices ?? [];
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
  const layer = effectTarget();
  if (!layer) return;
  set("selection", layer);
  edit(() => changing(layer, name));
}

/**
 * @param {Path} layer
 * @param {string} name
 * @returns {import("../core/types.js").Change[]}
 */
function changing(layer, name) {
  const place = effectsOf(layer).findIndex(({ type }) => type === EFFECT);
  if (name === ORIGINAL) return place < 0 ? [] : removing(layer, place);
  return place < 0 ? adding(layer, { type: EFFECT, name }) : setting([...layer, "effects", place, "name"], name);
}

function refresh() {
  const layer = effectTarget();
  const chosen = (layer && effectsOf(layer).find(({ type }) => type === EFFECT)?.name) ?? ORIGINAL;
  hint.textContent = layer ? `For ${nameOf(layer)}` : "Open a video to try the looks on it.";
  grid.hidden = !layer;
  for (const { name, button } of looks) button.setAttribute("aria-pressed", String(name === chosen));
  const thisRound = ++round;
  if (layer && !store.transport.plays) setTimeout(() => drawAll(layer, () => thisRound === round), REST_MILLISECONDS);
}

/**
 * @param {Path} layer
 * @param {() => boolean} isWanted
 */
async function drawAll(layer, isWanted) {
  for (const { name, canvas } of looks) {
    if (!isWanted()) return;
    const trial = { changes: changing(layer, name), frame: store.playhead, ...CARD_PICTURE };
    const bitmap = await fetchInBackground("trial", trial, isWanted);
    if (bitmap) paint(canvas, bitmap);
  }
}
