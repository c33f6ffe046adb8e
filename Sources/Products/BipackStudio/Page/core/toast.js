import { byId, element, fill } from "./dom.js";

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

/** An edit that has worked makes the errors before it out of date. */
export function clearErrors() {
  byId("toasts").querySelectorAll(".error").forEach((shown) => shown.remove());
}
