"""Times the studio in Chromium, from a key or a click to the paint that shows its result."""

import random
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from common import median_milliseconds, studio
from playwright.sync_api import Page, expect, sync_playwright

ROUNDS = 15
CLIP_COUNT = 500
FILES = ["scene.mp4", "screen.mp4", "sparks.mp4"]
# Notes when the input came, and when the picture and the timeline were last drawn for it.
WATCH = """() => {
    window.times = {};
    const note = (name) => requestAnimationFrame(() => (times[name] = performance.now() - times.input));
    for (const kind of ["keydown", "pointerdown"]) {
        addEventListener(kind, ({ timeStamp }) => (times = { input: timeStamp }), { capture: true });
    }
    const notePicture = () => note(picture.parentNode.classList.contains("proxy") ? "proxy" : "picture");
    new MutationObserver(notePicture).observe(picture, { attributeFilter: ["data-frame"] });
    const lanes = document.querySelector("#timeline .window");
    const noteTimeline = (changes) => changes[0].oldValue !== lanes.dataset.revision && note("timeline");
    new MutationObserver(noteTimeline).observe(lanes, { attributeFilter: ["data-revision"], attributeOldValue: true });
}"""
AWAIT_TIMES = """async (names) => {
    const deadline = performance.now() + 20000;
    while (!names.every((name) => name in times)) {
        if (performance.now() > deadline) throw new Error(`no ${names} in ${JSON.stringify(times)}`);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return names.map((name) => times[name]);
}"""
# One turn of the wheel for each frame of the page. Returns the milliseconds between the frames.
TURN_WHEEL = """async ([turns, ctrlKey]) => {
    const scroller = document.querySelector("#timeline .scroller");
    const gaps = [];
    let last = await new Promise(requestAnimationFrame);
    for (const deltaY of turns) {
        scroller.dispatchEvent(new WheelEvent("wheel", { deltaY, ctrlKey, clientX: 700, cancelable: true }));
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""


def summary(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} ms | {max(times):.0f} ms"


def peer(folder: Path, name: str, frame: int) -> None:
    call = ["ffmpeg", "-v", "error", "-ss", str(frame / 30), "-i", name, "-vf", "scale=960:540", "-frames:v", "1"]
    subprocess.run([*call, "-f", "mjpeg", "-"], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def visit(page: Page, address: str) -> None:
    page.goto(address)
    expect(page.locator("#picture")).to_have_attribute("data-frame", "0", timeout=60_000)
    page.evaluate(WATCH)


def time_key(page: Page, key: str) -> list[float]:
    """Until the timeline shows it, and until the picture does."""
    page.wait_for_timeout(400)
    page.keyboard.press(key)
    return list(page.evaluate(AWAIT_TIMES, ["timeline", "picture"]))


def long_film() -> object:
    chance = random.Random(1)
    starts = [chance.randrange(90) for _ in range(CLIP_COUNT)]
    clips = [
        {"type": "video", "src": chance.choice(FILES), "sourceStart": f"{start}f", "sourceEnd": f"{start + 60}f"}
        for start in starts
    ]
    title = {"type": "text", "text": "A long film", "duration": 3}
    return {"layers": [{"type": "sequence", "layers": clips}, title]}


def go_into(page: Page, clip: int) -> None:
    page.get_by_label("Playhead", exact=True).fill(f"{60 * clip + 13}f")
    page.keyboard.press("Enter")
    page.evaluate(AWAIT_TIMES, ["picture"])


def time_slip(page: Page, clip: int) -> list[float]:
    """To the frame before in the file, which must be decoded from the start of its GOP."""
    go_into(page, clip)
    page.keyboard.press("y")
    page.keyboard.press("d")
    return time_key(page, "Alt+ArrowRight")


def time_edits(page: Page, folder: Path) -> None:
    edits = {"a split": "s", "a ripple trim": "w", "a ripple delete": "Delete", "an undo": "Control+z"}
    times: dict[str, list[list[float]]] = {name: [] for name in edits}
    clips = random.Random(2).sample(range(CLIP_COUNT - 2 * ROUNDS), ROUNDS)
    for clip in clips:
        go_into(page, clip)
        for name, key in edits.items():
            page.keyboard.press("ArrowRight" if key == "w" else "d")
            times[name].append(time_key(page, key))
        for _ in ["the trim", "the split"]:
            time_key(page, "Control+z")
    times["a slip"] = [time_slip(page, clip) for clip in clips]
    afresh = median_milliseconds(
        lambda frame: peer(folder, FILES[0], frame), random.Random(3).sample(range(150), ROUNDS)
    )
    for name, measured in times.items():
        print(f"| {name} among {CLIP_COUNT} clips, on the timeline | {summary([both[0] for both in measured])} | |")
        print(f"| the same in the picture | {summary([both[1] for both in measured])} | {afresh} |")


def time_wheel(page: Page) -> None:
    moves = {"zooming in and out": ([-12] * 90 + [12] * 90, True), "scrolling": ([40] * 180, False)}
    for name, (turns, zooms) in moves.items():
        if not zooms:
            page.evaluate(TURN_WHEEL, [[-12] * 70, True])
        print(f"| a frame of the page while {name} | {summary(page.evaluate(TURN_WHEEL, [turns, zooms]))} | |")


def make_heavy_clip(folder: Path) -> str:
    name = "scene-4k-hevc.mp4"
    options = "-vf scale=3840:2160 -c:v libx265 -preset ultrafast -x265-params keyint=60:log-level=none -b:v 40M"
    if not (folder / name).exists():
        subprocess.run(["ffmpeg", "-v", "error", "-i", FILES[0], *options.split(), name], cwd=folder, check=True)
    return name


def time_scrubbing(page: Page, folder: Path, name: str) -> None:
    began = time.perf_counter()
    while not list(folder.glob(".bipack/proxies/[0-9a-f]*.mp4")):
        assert time.perf_counter() - began < 120, "no proxy was made"
        time.sleep(0.1)
    print(f"| making the proxy of 5 s of 4K HEVC | {time.perf_counter() - began:.1f} s | | |")
    page.wait_for_timeout(1000)
    box = page.locator(".clip").bounding_box()
    ruler = page.locator("#ruler").bounding_box()
    assert box and ruler
    frames = random.Random(4).sample(range(1, 150), 2 * ROUNDS)
    first, exact = [], []
    for number, frame in enumerate(frames):
        page.mouse.click(box["x"] + box["width"] * (frame + 0.5) / 150, ruler["y"] + 10)
        first.append(page.evaluate(AWAIT_TIMES, ["proxy"])[0])
        # Every other click comes while the source of the one before is being decoded.
        if number % 2 == 0:
            page.wait_for_timeout(400)
        else:
            exact.append(page.evaluate(AWAIT_TIMES, ["picture"])[0])
    afresh = median_milliseconds(lambda frame: peer(folder, name, frame), frames[1::2])
    print(f"| a scrub in it, to the first picture | {summary(first)} | {afresh} |")
    print(f"| the same, to the source's own frame | {summary(exact)} | {afresh} |")


def run(bipack: str, folder: Path) -> None:
    print("\n| in Chromium | median | slowest | FFmpeg, run for that frame |\n|---|---|---|---|")
    heavy = make_heavy_clip(folder)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 1440, "height": 900})
        with studio(bipack, folder, long_film()) as address:
            visit(page, address)
            time_edits(page, folder)
            time_wheel(page)
        with studio(bipack, folder, {"layers": [{"type": "video", "src": heavy}]}) as address:
            visit(page, address)
            time_scrubbing(page, folder, heavy)
