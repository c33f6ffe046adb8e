import { element } from "../core/dom.js";
import { clamped } from "../core/formatting.js";
import { COMMANDS } from "./commands.js";

/** @type {(keyof typeof COMMANDS)[]} */
const ITEMS = [
  "split", "dissolve", "mute", "cut", "copy", "paste", "duplicate", "delete", "group", "ungroup", "raise", "lower",
];

/**
 * Opens the timeline's menu at the pointer.
 * @param {MouseEvent} event
 */
export function openMenu({ clientX, clientY }) {
  const items = ITEMS.map((name) => COMMANDS[name]).map(({ label, keys, run, isEnabled }) => {
    const attributes = {
      role: "menuitem",
      "aria-label": label,
      disabled: isEnabled?.() === false && "",
      onclick: () => run(),
    };
    return element("button", attributes, label, element("kbd", {}, keys[0]));
  });
  const menu = element("dialog", { class: "menu", role: "menu", "aria-label": "Timeline" }, ...items);
  menu.addEventListener("click", () => menu.close());
  menu.addEventListener("close", () => menu.remove());
  menu.addEventListener("keydown", ({ key }) => {
    const enabled = items.filter(({ disabled }) => !disabled);
    const place = enabled.findIndex((item) => item === document.activeElement);
    if (key === "ArrowDown" || key === "ArrowUp")
      enabled.at((place + (key === "ArrowDown" ? 1 : -1)) % enabled.length)?.focus();
  });
  document.body.append(menu);
  menu.showModal();
  menu.style.left = `${clamped(clientX, 0, window.innerWidth - menu.offsetWidth)}px`;
  menu.style.top = `${clamped(clientY, 0, window.innerHeight - menu.offsetHeight - 4)}px`;
}
