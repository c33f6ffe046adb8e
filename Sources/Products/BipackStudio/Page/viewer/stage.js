import { byId, element, paint } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { set, store, watch } from "../core/store.js";
import { showOpenDialog } from "../library/chooser.js";
import { markShown, tellPlayer } from "./player.js";
import { pictureDelay } from "./sound.js";

/** The room around the picture, for handles. */
const MARGIN = [20, 26];
/** Playing is drawn no larger, so that it keeps up on a small machine with a fine screen. */
const MOST_PLAYING_PIXELS = 1280 * 720;
const LONGEST_SIDE = 4096;

const picture = /** @type {HTMLCanvasElement} */ (byId("picture"));
let framesReceived = 0;
let framesShown = 0;
let askedSize = "";

export function mountStage() {
  const welcome = element(
    "div", { class: "welcome" },
    icon("video"),
    element("h2", {}, "Drop a video here"),
    element("p", {}, "or start with one from this folder."),
    element("button", { class: "primary", onclick: showOpenDialog }, "Choose a video"),
  );
  byId("stage").append(welcome);
  new ResizeObserver(fit).observe(byId("stage"));
  watch(["project", "transport"], () => {
    welcome.hidden = store.project.document.layers.length > 0 || store.project.serial === 0;
    byId("screen").hidden = store.project.document.layers.length === 0;
    fit();
  });
}

/**
 * @param {import("../core/types.js").Frame} frame
 * @param {Uint8Array} jpeg
 */
export async function receiveFrame(frame, jpeg) {
  const number = ++framesReceived;
  const delay = pictureDelay();
  const moment = delay > 0 && new Promise((resolve) => setTimeout(resolve, 1000 * delay));
  const [bitmap] = await Promise.all([createImageBitmap(new Blob([jpeg])), moment]);
  if (number > framesShown) {
    framesShown = number;
    paint(picture, bitmap);
    picture.dataset.frame = String(frame.index);
    markShown(frame.index);
    set("frame", frame);
  }
  bitmap.close();
}

/** @returns {number} The page's pixels for each of the project's. */
export function magnification() {
  return byId("screen").getBoundingClientRect().width / store.project.size[0];
}

/**
 * @param {MouseEvent} event
 * @returns {import("../core/types.js").Point} In the project's pixels.
 */
export function pointOf(event) {
  const { left, top } = byId("screen").getBoundingClientRect();
  return [(event.clientX - left) / magnification(), (event.clientY - top) / magnification()];
}

function fit() {
  const { clientWidth, clientHeight } = byId("stage");
  const [width, height] = store.project.size;
  const shown = Math.max(0, Math.min((clientWidth - 2 * MARGIN[0]) / width, (clientHeight - 2 * MARGIN[1]) / height));
  Object.assign(byId("screen").style, { width: `${width * shown}px`, height: `${height * shown}px` });

  const { plays } = store.transport;
  const most = plays ? Math.sqrt(MOST_PLAYING_PIXELS / (width * height)) : LONGEST_SIDE / Math.max(width, height);
  const drawn = Math.min(shown * window.devicePixelRatio, most);
  const size = { width: Math.ceil(width * drawn) || 1, height: Math.ceil(height * drawn) || 1 };
  if (JSON.stringify(size) === askedSize || store.project.serial === 0) return;
  askedSize = JSON.stringify(size);
  tellPlayer(size);
}
