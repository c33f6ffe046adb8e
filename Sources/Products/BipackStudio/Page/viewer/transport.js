import { byId, element, fill, setPressed, setText } from "../core/dom.js";
import { icon, tool } from "../core/icons.js";
import { store, watch } from "../core/store.js";
import { rounded, timecode } from "../core/formatting.js";
import { activeMonitor, isMoving, seek, seekToTime, step, toggleLoop, togglePlay } from "./player.js";
import { toggleMute } from "./sound.js";

export function mountTransport() {
  const playButton = tool("play", "Play", togglePlay, "Space");
  playButton.classList.add("play");
  const buttons = element(
    "div", { class: "buttons" },
    tool("first", "First frame", () => seek(0), "Home"),
    tool("back", "Previous frame", () => step(-1), "Left"),
    playButton,
    tool("forward", "Next frame", () => step(1), "Right"),
    tool("last", "Last frame", () => seek(Infinity), "End"),
  );
  fill(byId("transport"), timeDisplay(), buttons, options());
  watch(["transport", "shuttle"], () => {
    fill(playButton, icon(isMoving() ? "pause" : "play"));
    playButton.setAttribute("aria-label", isMoving() ? "Pause" : "Play");
  });
}

/** @returns {HTMLElement} */
function timeDisplay() {
  const now = element("input", { id: "timecode", type: "text", "aria-label": "Playhead", spellcheck: "false" });
  const length = element("span");
  const refresh = () => {
    const { facts, playhead } = activeMonitor();
    if (document.activeElement !== now) now.value = timecode(store[playhead], facts.fps);
    now.style.width = `${Math.max(8, now.value.length)}ch`;
    now.title = `Frame ${store[playhead]}. Type a time to go there.`;
    setText(length, facts.hasDuration ? `/ ${timecode(facts.frameCount, facts.fps)}` : "");
  };
  now.addEventListener("focus", () => now.select());
  now.addEventListener("change", () => seekToTime(now.value.trim().replace(",", ".")));
  now.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && now.blur());
  now.addEventListener("blur", refresh);
  watch(["playhead", "project", "source", "sourcePlayhead"], refresh);
  return element("div", { class: "time" }, now, length);
}

/** @returns {HTMLElement} */
function options() {
  const facts = element("span", { class: "facts" });
  const loop = tool("loop", "Loop", toggleLoop, "R");
  const mute = tool("sound", "Mute", () => {
    const isMuted = toggleMute();
    setPressed(mute, isMuted);
    fill(mute, icon(isMuted ? "muted" : "sound"));
  });
  watch(["project", "source", "transport", "shuttle"], () => {
    const { size, fps, hasDuration } = activeMonitor().facts;
    const usual =
      hasDuration && store.source?.kind !== "audio" ? `${size[0]} × ${size[1]} · ${rounded(fps, 2)} fps` : "";
    setText(facts, store.shuttle ? `${store.shuttle}×` : usual);
    setPressed(loop, store.transport.loops);
  });
  return element("div", { class: "options" }, facts, loop, mute);
}
