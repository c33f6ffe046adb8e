"""Works the studio as a user does: by what its controls are called, and by what its picture shows."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from browsers import Chromium
from playwright.sync_api import expect
from user import User

BIPACK = Path(os.environ.get("BIPACK", ".build/debug/bipack")).resolve()
RED, BLUE, GREEN, YELLOW = (255, 0, 0), (32, 64, 192), (32, 192, 64), (224, 208, 32)

expect.set_options(timeout=20_000)


def ffmpeg(folder, words):
    call = ["ffmpeg", "-nostdin", "-v", "error", "-y", *words.split()]
    return subprocess.run(call, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def video(src, **keys):
    return {"type": "video", "src": src, **keys}


def is_near(got, wanted, slack=12):
    return all(abs(a - b) <= slack for a, b in zip(got, wanted, strict=False))


class Studio:
    def __init__(self, folder, page):
        self.folder, self.page = folder, page
        self.file = folder / "film.json"
        self.user = User(Chromium(page))
        self.process = None
        self.page_errors = []
        page.on("pageerror", lambda error: self.page_errors.append(error.stack))

    def start(self, *words):
        self.process = subprocess.Popen([BIPACK, "studio", *words], cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        return self

    def stop(self, how=signal.SIGINT):
        if self.process:
            self.process.send_signal(how)
            self.process.communicate(timeout=20)
        return self.process and self.process.returncode

    def open(self, *words):
        self.start(*words).page.goto(self.address)
        expect(self.page.locator("#picture")).to_have_attribute("data-frame", "0")

    def open_layers(self, *layers):
        self.file.write_text(json.dumps({"layers": layers}))
        self.open(self.file.name)

    def open_track(self, *clips, above=()):
        self.open_layers({"type": "sequence", "layers": clips}, *above)

    def click(self, name, role="button", inside="body"):
        self.page.locator(inside).get_by_role(role, name=name, exact=True).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, label, text):
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(str(text))
        field.blur()
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def clip(self, *places):
        key = ".".join(f"layers[{place}]" for place in places)
        return self.page.locator(f'.clip[data-key="{key}"]')

    def select(self, *places, modifiers=()):
        self.clip(*places).click(position={"x": 24, "y": 14}, modifiers=modifiers)
        self.user.wait()

    def drag_by(self, target, frames, down=0, x=0.5, y=0.3):
        """Drags something of the timeline, whose clips are at 30 frames a second."""
        scale = self.page.evaluate("import('./timeline/view.js').then(({ view }) => view.scale)")
        left, top = self.place(target, x, y)
        self.user.drag((left, top), (left + frames * scale, top + down))

    def numbers(self):
        """What each frame of the saved project spells, as the program renders it."""
        self.save()
        call = [BIPACK, "render", self.page.locator("#header .name").inner_text(), "-o", "check.y4m"]
        subprocess.run(call, cwd=self.folder, check=True, capture_output=True)
        bars = ffmpeg(self.folder, "-i check.y4m -vf crop=iw:2:0:0,scale=8:1:flags=area,format=gray -f rawvideo -")
        return [sum(1 << bit for bit in range(8) if bars[at + bit] > 127) for at in range(0, len(bars), 8)]

    def drop(self, path, name):
        self.page.evaluate(
            """([bytes, name]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
            }""",
            [list(path.read_bytes()), name],
        )

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()

    def place(self, target, x=0.5, y=0.5):
        """The page's point at shares of an element's width and height."""
        element = self.page.locator(target) if isinstance(target, str) else target
        box = self.until(element.bounding_box)
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def pixel(self, x, y, canvas=None):
        return (canvas or self.page.locator("#picture")).evaluate(
            """(canvas, [x, y]) => [
                ...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data]""",
            [x, y],
        )

    def number(self):
        """What the frame of count.mp4 spells."""
        return sum(1 << bit for bit in range(8) if self.pixel((bit + 0.5) / 8, 0.1)[1] > 127)

    def until(self, read, holds=bool):
        deadline = time.monotonic() + 20
        while not holds(value := read()):
            assert time.monotonic() < deadline, f"still {value}; {self.page.locator('#toasts').inner_text()}"
            self.page.wait_for_timeout(30)
        return value

    def shows(self, x, y, color):
        self.until(lambda: self.pixel(x, y), lambda got: is_near(got, color))

    def shows_number(self, number):
        self.until(self.number, lambda got: got == number)

    def go_to(self, frame):
        self.press("Home", *["Shift+ArrowRight"] * (frame // 30), *["ArrowRight"] * (frame % 30))
        expect(self.page.locator("#picture")).to_have_attribute("data-frame", str(frame))

    def save(self):
        with self.page.expect_response("**/api/save"):
            self.press("Control+s")
        expect(self.page.locator("#header .state")).to_have_text("Saved")
        return (self.folder / self.page.locator("#header .name").inner_text()).read_text()

    def saved_layers(self):
        return json.loads(self.save())["layers"]
