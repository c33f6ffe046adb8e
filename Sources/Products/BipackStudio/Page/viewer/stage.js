import { byId, element, fill, paint } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { set, store, watch } from "../core/store.js";
import { addFile } from "../editing/adding.js";
import { askForUpload } from "../library/files.js";
import { activeMonitor, monitors } from "./player.js";
import { pictureDelay } from "./sound.js";

/** The picture of each player, and the room that it gets. */

/** The room around the picture, for handles. */
const MARGIN = [20, 14];
/** Playing is drawn no larger, so that it keeps up on a small machine with a fine screen. */
const MOST_PLAYING_PIXELS = 1280 * 720;
const LONGEST_SIDE = 4096;
const MOST_PROJECTS_OFFERED = 4;

const screens = {
  project: { box: byId("screen"), canvas: byId("picture"), received: 0, shown: 0, askedSize: "" },
  source: { box: byId("source-screen"), canvas: byId("source-picture"), received: 0, shown: 0, askedSize: "" },
};

export function mountStage() {
  const projects = element("div", { class: "projects" });
  const welcome = element(
    "div", { class: "welcome" },
    element("h2", {}, "Start with a clip"),
    element("p", {}, "Press + on a file under Media, or drop files here."),
    element("button", { class: "primary", onclick: () => askForUpload(addFile) }, icon("upload"), "Choose files"),
    projects,
  );
  byId("stage").append(welcome);
  new ResizeObserver(fit).observe(byId("stage"));
  watch(["files"], () => fill(projects, ...projectButtons()));
  watch(["project", "transport", "source"], () => {
    const isEmpty = store.project.document.layers.length === 0;
    welcome.hidden = !isEmpty || store.project.serial === 0 || !!store.source;
    screens.project.box.hidden = isEmpty || !!store.source;
    screens.source.box.hidden = !store.source;
    fit();
  });
}

/** @returns {HTMLElement[]} */
function projectButtons() {
  const files = store.files.filter(({ kind }) => kind === "project").slice(0, MOST_PROJECTS_OFFERED);
  return files.map((file) => (
    element("button", { class: "quiet", onclick: () => addFile(file) }, icon("project"), `Open ${file.name}`)
  ));
}

/**
 * @param {"project" | "source"} monitor
 * @param {import("../core/types.js").Frame} frame
 * @param {Uint8Array} jpeg
 */
export async function receiveFrame(monitor, frame, jpeg) {
  const screen = screens[monitor];
  const number = ++screen.received;
  const delay = pictureDelay();
  const moment = delay > 0 && new Promise((resolve) => setTimeout(resolve, 1000 * delay));
  const [bitmap] = await Promise.all([createImageBitmap(new Blob([jpeg])), moment]);
  if (number > screen.shown) {
    screen.shown = number;
    paint(/** @type {HTMLCanvasElement} */ (screen.canvas), bitmap);
    screen.canvas.dataset.frame = String(frame.index);
    screen.box.classList.toggle("proxy", frame.isProxy === true);
    monitors[monitor].markShown(frame.index);
    if (monitor === "project") set("frame", frame);
  }
  bitmap.close();
}

/** @returns {number} The page's pixels for each of the project's. */
export function magnification() {
  return (parseFloat(screens.project.box.style.width) || 1) / store.project.size[0];
}

/**
 * @param {MouseEvent} event
 * @returns {import("../core/types.js").Point} In the project's pixels.
 */
export function pointOf(event) {
  const { left, top } = screens.project.box.getBoundingClientRect();
  return [(event.clientX - left) / magnification(), (event.clientY - top) / magnification()];
}

function fit() {
  const monitor = activeMonitor();
  const screen = screens[monitor.name];
  const { clientWidth, clientHeight } = byId("stage");
  const [width, height] = monitor.facts.size;
  const shown = Math.max(0, Math.min((clientWidth - 2 * MARGIN[0]) / width, (clientHeight - 2 * MARGIN[1]) / height));
  Object.assign(screen.box.style, { width: `${width * shown}px`, height: `${height * shown}px` });

  const { plays } = store.transport;
  const most = plays ? Math.sqrt(MOST_PLAYING_PIXELS / (width * height)) : LONGEST_SIDE / Math.max(width, height);
  const drawn = Math.min(shown * window.devicePixelRatio, most);
  const size = { width: Math.ceil(width * drawn) || 1, height: Math.ceil(height * drawn) || 1 };
  if (JSON.stringify(size) === screen.askedSize || store.project.serial === 0) return;
  screen.askedSize = JSON.stringify(size);
  monitor.tell(size);
}
