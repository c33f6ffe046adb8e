import { byId, element, fill } from "../core/dom.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { rounded, timecode } from "../core/formatting.js";
import { seek, step, toggleLoop, togglePlay } from "./player.js";
import { toggleMute } from "./sound.js";

export function mountTransport() {
  const now = element("strong", { id: "timecode" });
  const length = element("span");
  const facts = element("span", { class: "facts" });
  const playButton = tool("play", "Play", togglePlay, "Space");
  const loop = tool("loop", "Loop", toggleLoop, "R");
  const mute = tool("sound", "Mute", () => {
    const isMuted = toggleMute();
    mute.setAttribute("aria-pressed", String(isMuted));
    fill(mute, icon(isMuted ? "muted" : "sound"));
  });
  playButton.classList.add("play");
  fill(
    byId("transport"),
    element("div", { class: "time" }, now, length),
    element(
      "div", { class: "buttons" },
      tool("first", "First frame", () => seek(0), "Home"),
      tool("back", "Previous frame", () => step(-1), "Left"),
      playButton,
      tool("forward", "Next frame", () => step(1), "Right"),
      tool("last", "Last frame", () => seek(Infinity), "End"),
    ),
    element("div", { class: "options" }, facts, loop, mute),
  );

  watch(["playhead", "project"], () => {
    const { fps, frameCount, size, hasDuration } = store.project;
    now.textContent = timecode(store.playhead, fps);
    now.title = `Frame ${store.playhead}`;
    length.textContent = hasDuration ? ` / ${timecode(frameCount, fps)}` : "";
    facts.textContent = hasDuration ? `${size[0]} × ${size[1]} · ${rounded(fps, 2)} fps` : "";
  });
  watch(["transport"], () => {
    const { plays, loops } = store.transport;
    fill(playButton, icon(plays ? "pause" : "play"));
    playButton.setAttribute("aria-label", plays ? "Pause" : "Play");
    loop.setAttribute("aria-pressed", String(loops));
  });
}
