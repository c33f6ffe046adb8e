import { byId, element, fill } from "../core/dom.js";
import { store, watch } from "../core/store.js";
import { command } from "../editing/edits.js";
import { save } from "./saving.js";

const TOAST_MILLISECONDS = 7000;
const MOST_TOASTS = 3;

/**
 * A message that goes away by itself.
 * @param {string} text
 * @param {"note" | "error" | "busy"} [kind] One that is `busy` stays until it is removed.
 * @returns {HTMLElement}
 */
export function toast(text, kind = "note") {
  const toasts = byId("toasts");
  const made = element("div", { class: `toast ${kind}`, onclick: () => made.remove() }, text);
  const others = Array.from(toasts.children).filter((other) => other.textContent !== text);
  fill(toasts, ...others.slice(1 - MOST_TOASTS), made);
  if (kind !== "busy") setTimeout(() => made.remove(), TOAST_MILLISECONDS);
  return made;
}

/** What stays on show for as long as it is true. */
export function mountBanners() {
  watch(["project", "isConnected"], () => {
    const { trouble, hasConflict, name } = store.project;
    fill(
      byId("banners"),
      !store.isConnected && banner("error", "The studio has stopped. Start it again: your edits are kept."),
      trouble && banner("error", trouble, element("em", {}, "This is the last version that worked.")),
      hasConflict && !trouble && banner(
        "warning",
        `${name} has been changed by another program, and there are unsaved edits here.`,
        element("button", { onclick: () => command("revert") }, "Load the file"),
        element("button", { onclick: () => save(true) }, "Save mine over it"),
      ),
    );
  });
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {...Node} rest
 * @returns {HTMLElement}
 */
function banner(kind, text, ...rest) {
  return element("div", { class: `banner ${kind}` }, element("span", {}, text), ...rest);
}
