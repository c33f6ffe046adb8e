import { rounded } from "../core/formatting.js";
import { store } from "../core/store.js";
import { plainText, projectText } from "../editing/variables.js";

/** A field shows its value with its unit. Typing that back changes nothing, and a bare number has the unit on show. */

/** @typedef {import("../core/types.js").Control} Control */
/** @typedef {import("../core/types.js").Value} Value */

/** @type {Record<string, string | undefined>} What a plain number means in each type of key. */
const UNITS = { length: "px", pair: "px", position: "px", time: "s" };
const NUMBER = /^([-+]?(?:\d+[.,]?\d*|[.,]\d+))\s*(px|%|s|°|deg|×|x)?$/i;

/**
 * @param {Value} value
 * @param {Control} control
 * @returns {{number: number, unit: string} | null} Null for a value such as `auto` or `end-3`.
 */
export function measure(value, control) {
  const usual = UNITS[control.type] ?? control.unit ?? "";
  const [, top, bottom] = /^(\d+)\/(\d+)$/.exec(String(value)) ?? [];
  const [, frames] = /^(\d+) ?f$/.exec(String(value)) ?? [];
  if (top || frames)
    return { number: top ? Number(top) / Number(bottom) : Number(frames) / store.project.fps, unit: usual };
  const [, digits, unit] = NUMBER.exec(String(value)) ?? [];
  return digits && !Array.isArray(value) ? { number: Number(digits), unit: unit === "%" ? unit : usual } : null;
}

/**
 * @param {Value} value
 * @param {Control} control
 * @returns {string}
 */
export function shownText(value, control) {
  if (Array.isArray(value)) {
    const parts = value.map((part) => shownText(part, control));
    return parts.length === 2 && parts[0] === parts[1] ? parts[0] : parts.join("; ");
  }
  const measured = measure(value, control);
  if (!measured)
    return value instanceof Object ? Object.entries(value).flat().join(" ") : plainText(String(value ?? ""));
  const { number, unit } = measured;
  return `${rounded(number, unit === "%" ? 2 : 3)}${/^[a-z]/.test(unit) ? " " : ""}${unit}`;
}

/**
 * @param {string} typed
 * @param {Control} control
 * @param {Value} shown What the field had.
 * @returns {Value} Undefined if it is empty. What is no number is left for the project to read, or to refuse.
 */
export function typedValue(typed, control, shown) {
  const text = typed.trim().replace("−", "-");
  if (/;|, /.test(text)) return text.split(/;|, /).map((part) => typedValue(part, control, shown));
  const [, digits, unit = measure(Array.isArray(shown) ? shown[0] : shown, control)?.unit] = NUMBER.exec(text) ?? [];
  if (!digits) return text === "" ? undefined : projectText(text);
  const number = Number(digits.replace(",", "."));
  if (unit !== "%") return number;
  return UNITS[control.type] ? `${number}%` : number / 100;
}
