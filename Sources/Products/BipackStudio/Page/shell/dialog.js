import { element } from "../core/dom.js";
import { tool } from "../core/icons.js";

/**
 * Opens a dialog, which is gone once it is closed.
 * @param {string} title
 * @param {...import("../core/dom.js").Child} content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  const head = element("header", {}, element("h2", {}, title), tool("close", "Close", () => dialog.close()));
  /** @type {HTMLDialogElement} */
  const dialog = element("dialog", { "aria-label": title, tabindex: -1 }, head, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(title, text, yes) {
  const no = element("button", { onclick: () => dialog.close() }, "Cancel");
  const agree = element("button", { class: "primary", onclick: () => dialog.close(yes) }, yes);
  const dialog = openDialog(title, element("p", {}, text), element("footer", {}, no, agree));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === yes)));
}
