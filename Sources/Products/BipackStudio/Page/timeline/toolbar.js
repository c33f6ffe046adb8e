import { element, setPressed, setText } from "../core/dom.js";
import { percent } from "../core/formatting.js";
import { tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { pathOf, pathString } from "../editing/document.js";
import { edit } from "../editing/edits.js";
import { selectedLayer } from "../editing/selection.js";
import { animationsByLayer, easingAt } from "../editing/values.js";
import { menu } from "../inspector/controls.js";
import { COMMANDS } from "../shell/commands.js";
import { copiedShare } from "./copying.js";

/** @typedef {keyof typeof COMMANDS} Name */

/** @type {Name[][]} */
const LEFT = [
  ["split", "trimStart", "trimEnd", "delete"], ["markIn", "markOut", "removeMarked"], ["duplicate", "group", "ungroup"],
  ["trimTool", "rollTool", "slipTool", "stretchTool"],
];
/** @type {Name[][]} */
const RIGHT = [["snap"], ["zoomOut", "zoomAll", "zoomIn"]];

/** @returns {HTMLElement} */
export function toolbar() {
  const groups = (/** @type {Name[][]} */ names) =>
    names.map((each) => element("div", { class: "tools" }, ...each.map(button)));
  const attributes = { class: "toolbar", role: "toolbar", "aria-label": "Timeline tools" };
  return element(
    "div",
    attributes,
    ...groups(LEFT),
    easingMenu(),
    element("span", { class: "gap" }),
    status(),
    ...groups(RIGHT),
  );
}

/**
 * @param {Name} name
 * @returns {HTMLElement}
 */
function button(name) {
  const { icon = "", label, keys, run, isEnabled, isOn, short } = COMMANDS[name];
  const made = tool(icon, label, run, keys[0]);
  if (short) made.append(element("span", {}, short));
  watch(["selection", "playhead", "project", "marks", "tool", "snaps", "keyframe"], () => {
    made.disabled = isEnabled?.() === false;
    if (isOn) setPressed(made, isOn());
  });
  return made;
}

/** @returns {HTMLElement} For the keyframes that are selected. */
function easingMenu() {
  const easings = menu("Keyframe easing", () => store.catalogue.easings, (easing) => {
    edit([{ name: "easeKeyframes", path: selectedLayer() ?? [], frame: store.keyframe ?? 0, easing }]);
  });
  const node = element("label", { class: "tools" }, "To the next keyframe", ...easings.nodes);
  watch(["keyframe", "project", "selection"], () => {
    const [layer, frame] = [selectedLayer(), store.keyframe];
    const values = layer && frame !== null ? animationsByLayer().get(pathString(layer)) ?? [] : [];
    const easing = values.map((key) => easingAt(pathOf(key), frame ?? 0)).find(Boolean);
    node.hidden = !easing;
    if (easing) easings.show(easing, true);
  });
  return node;
}

/** @returns {HTMLElement} */
function status() {
  const proxy = element("span", {
    title: "A small copy makes scrubbing quick. Paused frames and exports use the original.",
  });
  const copied = element("span", { class: "copied" });
  watch(["proxyInProgress", "copying", "project"], () => {
    const [making, share] = [store.proxyInProgress, copiedShare()];
    setText(proxy, making ? `Making a proxy of ${making.name}: ${making.percent}%` : "");
    copied.hidden = !share;
    copied.title = "An export as the source copies the green stretches of the ruler, quickly and with no loss.";
    setText(copied, `${percent(share ?? 0)} copied on export`);
  });
  return element("div", { class: "status" }, proxy, copied);
}
