import { drag } from "../core/dom.js";
import { store } from "../core/store.js";
import { isSelected, select, selectedLayers, toggleSelected } from "../editing/selection.js";
import { openMenu } from "../shell/menu.js";
import { closeSource, pause, seek } from "../viewer/player.js";
import { dragFade, dragGain, dragKeyframes, dragTransition, selectKeyframes } from "./adjusting.js";
import { move } from "./moving.js";
import { findBar, rowAt } from "./rows.js";
import { roll, slip, stretch, trim } from "./trimming.js";
import { placeUnder, view } from "./view.js";

/** Decides what a press on the timeline begins. */

/** @typedef {import("./rows.js").Bar} Bar */
/** @typedef {import("./rows.js").Row} Row */

/**
 * @param {HTMLElement} lanes
 * @param {HTMLElement} marquee
 */
export function watchPointer(lanes, marquee) {
  lanes.addEventListener("pointerdown", (event) => press(event, marquee));
  lanes.addEventListener("dblclick", toggleGroup);
  lanes.addEventListener("keydown", chooseByKey);
  lanes.addEventListener("contextmenu", (event) => {
    const { bar, part } = hit(event);
    event.preventDefault();
    if (bar && part.startsWith("transition")) select([[...bar.path, "transition"]]);
    else if (bar && !isSelected(bar.path)) select([bar.path]);
    openMenu(event);
  });
}

/**
 * @param {Event} event
 * @returns {{row?: Row, bar?: Bar, part: string}}
 */
function hit(event) {
  const target = /** @type {Element} */ (event.target);
  const part = target.closest("[data-part]")?.getAttribute("data-part") ?? "body";
  const key = target.closest(".clip, .transition")?.getAttribute("data-key");
  if (key || !(event instanceof MouseEvent) || !target.closest(".lane")) return { ...findBar(key ?? ""), part };
  const { frame, y } = placeUnder(event);
  const row = rowAt(y);
  return { row, bar: row?.bars.find(({ from, to }) => from <= frame && frame < to), part };
}

/**
 * @param {PointerEvent} event
 * @param {HTMLElement} marquee
 */
function press(event, marquee) {
  const target = /** @type {Element} */ (event.target);
  if (event.button !== 0) return;
  closeSource();
  if (target.closest(".label")) return;
  const { row, bar, part } = hit(event);
  if (target.closest(".head")) scrub(event);
  else if (row && bar) pressBar(event, row, bar, part);
  // A finger beside the bars scrolls them.
  else if (event.pointerType !== "touch") selectArea(event, marquee);
}

/** @param {PointerEvent} event */
function scrub(event) {
  const follow = (/** @type {PointerEvent} */ each) => seek(placeUnder(each).frame);
  pause();
  follow(event);
  drag(event, follow);
}

/**
 * @param {PointerEvent} event
 * @param {Row} row
 * @param {Bar} bar
 * @param {string} part
 */
function pressBar(event, row, bar, part) {
  const isCommand = event.ctrlKey || event.metaKey;
  if (part === "keyframe") {
    dragKeyframes(event, bar, Number(/** @type {HTMLElement} */ (event.target).dataset.key));
  } else if (part.startsWith("transition")) {
    select([[...bar.path, "transition"]]);
    if (part !== "transition") dragTransition(event, bar, part === "transitionEnd" ? 1 : -1);
    else if (bar.before) roll(event, bar.before, bar);
  } else if (part === "body" && (isCommand || event.shiftKey)) {
    extendSelection(row, bar, event.shiftKey);
  } else {
    select(isSelected(bar.path) && part === "body" ? store.selection : [bar.path]);
    dragPart(event, row, bar, part, isCommand ? "roll" : event.altKey ? "slip" : store.tool);
  }
}

/**
 * @param {PointerEvent} event
 * @param {Row} row
 * @param {Bar} bar
 * @param {string} part
 * @param {string} tool
 */
function dragPart(event, row, bar, part, tool) {
  const isNearEnd = part === "end" || (part === "body" && placeUnder(event).frame > (bar.from + bar.to) / 2);
  const neighbour = row.bars.find(({ from, to }) => (isNearEnd ? from === bar.to : to === bar.from));
  if (part === "fadeIn" || part === "fadeOut") dragFade(event, bar, part);
  else if (part === "gain") dragGain(event, bar);
  else if (tool === "roll" && neighbour) roll(event, isNearEnd ? bar : neighbour, isNearEnd ? neighbour : bar);
  else if (tool === "slip" && bar.span.source) slip(event, bar);
  else if (tool === "stretch" && bar.span.source && !bar.span.distances && bar.span.speed > 0) stretch(event, bar);
  else if (part === "start" || part === "end") trim(event, bar, part);
  else move(event, row, bar, () => select([bar.path]));
}

/**
 * @param {Row} row
 * @param {Bar} bar
 * @param {boolean} takesAllBetween Whether the bars between it and a selected one of its row come too.
 */
function extendSelection({ bars }, bar, takesAllBetween) {
  const ends = [bars.findIndex(({ path }) => isSelected(path)), bars.indexOf(bar)].sort((a, b) => a - b);
  if (!takesAllBetween || ends[0] < 0 || isSelected(bar.path)) {
    toggleSelected(bar.path);
    return;
  }
  const more = bars.slice(ends[0], ends[1] + 1).map(({ path }) => path).filter((path) => !isSelected(path));
  select([...selectedLayers(), ...more]);
}

/**
 * A drag selects the bars that its box touches. A click selects nothing, and moves the playhead there.
 * @param {PointerEvent} start
 * @param {HTMLElement} marquee
 */
function selectArea(start, marquee) {
  const first = placeUnder(start);
  const sorted = (/** @type {number[]} */ ...ends) => ends.sort((a, b) => a - b);
  drag(start, (event) => {
    const { frame, y } = placeUnder(event);
    const [[from, to], [top, bottom]] = [sorted(first.frame, frame), sorted(first.y, y)];
    const [xs, ys] = [sorted(start.clientX, event.clientX), sorted(start.clientY, event.clientY)];
    marquee.hidden = false;
    Object.assign(marquee.style, {
      left: `${xs[0]}px`,
      width: `${xs[1] - xs[0]}px`,
      top: `${ys[0]}px`,
      height: `${ys[1] - ys[0]}px`,
    });
    const rows = view.rows.filter((row) => row.top < bottom && top < row.top + row.height);
    select(rows.flatMap(({ bars }) => bars).filter((bar) => bar.from < to && from < bar.to).map(({ path }) => path));
  }, (hasMoved) => {
    marquee.hidden = true;
    if (hasMoved) return;
    select([]);
    pause();
    seek(first.frame);
  });
}

/** @param {Event} event */
function toggleGroup(event) {
  const { bar } = hit(event);
  if (!bar?.keys.layers) return;
  if (!view.openGroups.delete(bar.key)) view.openGroups.add(bar.key);
  view.redraw();
}

/**
 * Enter selects what has the focus, and with Shift adds it. On a group that is selected, it shows or hides its layers.
 * @param {KeyboardEvent} event
 */
function chooseByKey(event) {
  const { bar, part } = hit(event);
  if (event.key !== "Enter" || !bar) return;
  event.preventDefault();
  event.stopPropagation();
  if (part === "keyframe") selectKeyframes(bar, Number(/** @type {HTMLElement} */ (event.target).dataset.key));
  else if (part === "transition") select([[...bar.path, "transition"]]);
  else if (event.shiftKey) toggleSelected(bar.path);
  else if (isSelected(bar.path)) toggleGroup(event);
  else select([bar.path]);
}
