import { byId, element, fill } from "../core/dom.js";
import { store, watch } from "../core/store.js";
import { command } from "../editing/edits.js";
import { save } from "./saving.js";

/** Shows a banner for each problem, for as long as it lasts. */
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
