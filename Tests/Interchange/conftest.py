import json
import os
import subprocess
from pathlib import Path

import opentimelineio as otio
import pytest

BIPACK = Path(os.environ.get("BIPACK", ".build/debug/bipack")).resolve()
BARS = "color=s=64x32:r={rate}:d=8,format=gray,geq='255*mod(floor(N/pow(2,floor(X/8))),2)'"


class Work:
    """A scratch folder with clips whose frames spell their numbers."""

    def clip(self, name="a.mp4", rate="30", options=""):
        Path(name).parent.mkdir(exist_ok=True)
        inputs = f"-f lavfi -i {BARS.format(rate=rate)} -f lavfi -i sine=d=8"
        command = f"ffmpeg -nostdin -v error {inputs} -pix_fmt yuv420p -preset ultrafast {options}"
        subprocess.run([*command.split(), f"file:{name}"], check=True)

    def bipack(self, *words, status=0):
        done = subprocess.run([BIPACK, *map(str, words)], capture_output=True)
        assert done.returncode == status, done.stderr
        self.messages = done.stderr.decode().splitlines()
        return done.stdout

    def write(self, *tracks, rate=30, name="cut.otio"):
        timeline = otio.schema.Timeline("cut", global_start_time=otio.opentime.RationalTime(86400, rate))
        for track in tracks:
            timeline.tracks.append(otio.schema.Track(children=track) if isinstance(track, list) else track)
        otio.adapters.write_to_file(timeline, name)
        return name

    def project(self, timeline):
        self.bipack("convert", timeline, "-o", "converted.json")
        return json.loads(Path("converted.json").read_text())

    def levels(self, project):
        """The luma in the middle of each bar of each frame."""
        frames = self.bipack("render", project, "-o", "-").split(b"FRAME\n")[1:]
        return [frame[16 * 64 + 4 : 17 * 64 : 8] for frame in frames]

    def numbers(self, project):
        return [sum(1 << bit for bit, luma in enumerate(bars) if luma > 126) for bars in self.levels(project)]

    def sound(self, project):
        self.bipack("render", project, "-o", "sound.wav")
        return memoryview(Path("sound.wav").read_bytes()[2000:42_000]).cast("h")


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Work()
    made.clip()
    return made
