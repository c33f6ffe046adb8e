"""Times the studio's server on the key job at half size, beside FFmpeg drawing the same frames."""

import json
import random
import struct
import subprocess
import time
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from common import median_milliseconds, studio

FRAME_COUNT = 150
ROUNDS = 31
GRAPH = "[0]scale=960:540[b];[1]scale=960:540,colorkey=0x30b050:0.2:0.08,despill[k];[b][k]overlay"
LAYERS = [
    {"type": "video", "src": "scene.mp4"},
    {"type": "video", "src": "screen.mp4", "effects": [{"type": "chromaKey"}]},
]
# Each cut leads to the end of a GOP, which takes longest to reach.
CUTS = [
    {"type": "video", "src": "scene.mp4", "duration": 1.5},
    {"type": "video", "src": "screen.mp4", "sourceStart": 1.9, "duration": 1},
    {"type": "video", "src": "scene.mp4", "sourceStart": 3.9, "duration": 1, "transition": {"type": "dissolve"}},
    {"type": "image", "src": "photo.jpg", "duration": 1},
    {"type": "video", "src": "sparks.mp4", "sourceStart": 1.9, "duration": 2},
]


class Client:
    """Does what the page does, without the drawing."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.stream = urlopen(address + "api/stream")
        self.revision = self.post("undo")["revision"]
        self.post("player", width=960, height=540)

    def post(self, route: str, **body: object) -> Any:
        with urlopen(f"{self.address}api/{route}", json.dumps(body).encode()) as response:
            return json.load(response)

    def next_frame(self) -> Any:
        while True:
            header_length, payload_length = struct.unpack("<II", self.stream.read(8))
            header = json.loads(self.stream.read(header_length))
            self.stream.read(payload_length)
            if header["kind"] == "frame":
                return header

    def scrub(self, frame: int) -> None:
        self.post("player", frame=frame)
        while self.next_frame()["index"] != frame:
            pass

    def move_presenter(self, x: int) -> None:
        change = {"path": ["layers", 1, "position"], "set": [x, 540]}
        self.revision = self.post("edit", revision=self.revision, changes=[change])["revision"]
        while self.next_frame()["placements"][1]["position"][0] != x:
            pass

    def play(self) -> tuple[int, float]:
        """How many of the frames came, and how many a second."""
        self.scrub(0)
        self.post("player", plays=True)
        times: dict[int, float] = {}
        while FRAME_COUNT - 1 not in times:
            times[self.next_frame()["index"]] = time.perf_counter()
        del times[min(times)]
        return len(times), (len(times) - 1) / (max(times.values()) - min(times.values()))


def peer(folder: Path, frame: int) -> None:
    inputs = [word for name in ["scene.mp4", "screen.mp4"] for word in ["-ss", str(frame / 30), "-i", name]]
    call = ["ffmpeg", "-v", "error", *inputs, "-filter_complex", GRAPH, "-frames:v", "1", "-f", "mjpeg", "-"]
    subprocess.run(call, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def report(client: Client, folder: Path) -> None:
    frames = random.Random(1).sample(range(1, FRAME_COUNT), ROUNDS)
    places = list(range(961, 961 + ROUNDS))
    afresh = median_milliseconds(lambda frame: peer(folder, frame), frames)
    print("\n| | the studio | FFmpeg, run for each frame |\n|---|---|---|")
    print(f"| a scrub to a random frame | {median_milliseconds(client.scrub, frames)} | {afresh} |")
    print(f"| an edit while paused | {median_milliseconds(client.move_presenter, places)} | {afresh} |")
    report_playing("playing", client)


def report_playing(name: str, client: Client) -> None:
    count, rate = client.play()
    print(f"| {name} | {rate:.1f} frames a second, {FRAME_COUNT - 2 - min(count, FRAME_COUNT - 2)} dropped | |")


def run(bipack: str, folder: Path) -> None:
    with studio(bipack, folder, {"duration": FRAME_COUNT / 30, "layers": LAYERS}) as address:
        report(Client(address), folder)
    sequence = {"type": "sequence", "layers": CUTS}
    with studio(bipack, folder, {"duration": FRAME_COUNT / 30, "layers": [sequence]}) as address:
        report_playing("playing through three cuts and a dissolve", Client(address))
