import { element, paint } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { fetchInBackground } from "../core/background.js";
import { fileName } from "../core/formatting.js";

/** @typedef {import("../core/types.js").FileEntry} FileEntry */

export const CARD_PICTURE = { width: 256, height: 160 };

/** @type {Map<string, Promise<ImageBitmap | null>>} */
const thumbnails = new Map();

/** A thumbnail is drawn only once its card is in view. */
const visibility = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    const canvas = /** @type {HTMLCanvasElement} */ (target);
    const file = canvas.dataset.file ?? "";
    const wanted = { file, time: 1, slack: 0.5, ...CARD_PICTURE };
    const thumbnail = thumbnails.get(file) ?? fetchInBackground("thumbnail", wanted);
    thumbnails.set(file, thumbnail);
    thumbnail.then((bitmap) => bitmap && paint(canvas, bitmap));
    visibility.unobserve(canvas);
  }
});

/**
 * @param {string} label
 * @param {Node[]} picture
 * @param {Record<string, any>} attributes
 * @returns {HTMLButtonElement}
 */
export function card(label, picture, attributes) {
  const frame = element("span", { class: "frame" }, ...picture);
  return element("button", { class: "card", ...attributes }, frame, element("span", { class: "label" }, label));
}

/**
 * @param {FileEntry[]} files
 * @param {(file: FileEntry) => unknown} choose
 * @returns {HTMLElement}
 */
export function fileCards(files, choose) {
  const cards = files.map((file) => {
    const canvas = ["video", "image"].includes(file.kind) && element("canvas", { "data-file": file.name });
    if (canvas) visibility.observe(canvas);
    const picture = canvas ? [canvas, element("span", { class: "badge" }, icon(file.kind))] : [icon(file.kind)];
    const attributes = { title: file.name, "data-kind": file.kind, onclick: () => choose(file) };
    return card(fileName(file.name), picture, attributes);
  });
  return element("div", { class: "cards" }, ...cards);
}
