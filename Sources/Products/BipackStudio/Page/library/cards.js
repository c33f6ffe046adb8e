import { element, paint } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { fetchInBackground } from "../core/background.js";
import { fileName } from "../core/formatting.js";

/** @typedef {import("../core/types.js").FileEntry} FileEntry */

export const CARD_PICTURE = { width: 256, height: 160 };

/** @type {Map<string, Promise<ImageBitmap | null>>} */
const pictures = new Map();
/** @type {WeakMap<Element, {route: string, body: object, version?: string}>} */
const requests = new WeakMap();

const visibility = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    const { route = "", body = {}, version } = requests.get(target) ?? {};
    const key = JSON.stringify([route, body, version]);
    const picture = pictures.get(key) ?? fetchInBackground(route, { ...body, ...CARD_PICTURE });
    pictures.set(key, picture);
    picture.then((bitmap) => bitmap && paint(/** @type {HTMLCanvasElement} */ (target), bitmap));
    visibility.unobserve(target);
  }
});

/**
 * A picture that is fetched only once its card is in view.
 * @param {string} route
 * @param {object} body
 * @param {string} [version] Of the file that it shows.
 * @returns {HTMLCanvasElement}
 */
export function lazyPicture(route, body, version) {
  const canvas = element("canvas");
  requests.set(canvas, { route, body, version });
  visibility.observe(canvas);
  return canvas;
}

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
 * @param {FileEntry} file
 * @param {(file: FileEntry) => unknown} choose
 * @returns {HTMLElement}
 */
export function fileCard(file, choose) {
  const body = { file: file.name, time: 1, slack: 0.5 };
  const canvas = ["video", "image"].includes(file.kind) && lazyPicture("thumbnail", body, file.version);
  const picture = canvas ? [canvas, element("span", { class: "badge" }, icon(file.kind))] : [icon(file.kind)];
  return card(fileName(file.name), picture, { title: file.name, "data-kind": file.kind, onclick: () => choose(file) });
}
