import array
import json
import math
import os
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import slurm, wait_for

BIPACK = Path(os.environ.get("BIPACK", ".build/debug/bipack")).resolve()
FRAME_COUNT = 900
# It would make a file if any shell read it.
TRAP = "$(touch read) `touch read` '\"; %j"


def ffmpeg(words, *more):
    return subprocess.run(
        ["ffmpeg", "-nostdin", "-v", "warning", *more, *words.split()], check=True, capture_output=True
    )


def numbers(name):
    """What the twelve bars of each frame spell."""
    outcome = ffmpeg("-vf scale=12:1:flags=neighbor -fps_mode passthrough -pix_fmt gray -f rawvideo -", "-i", name)
    assert outcome.stderr == b""
    frames = [outcome.stdout[start : start + 12] for start in range(0, len(outcome.stdout), 12)]
    return [sum(1 << bit for bit, value in enumerate(frame) if value > 127) for frame in frames]


def start(*words):
    return subprocess.Popen([BIPACK, *words], stderr=subprocess.PIPE, text=True)


def running():
    return slurm("squeue", "--noheader", "--array", "--states=RUNNING", "--format=%i")


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / TRAP).mkdir()
    monkeypatch.chdir(tmp_path / TRAP)
    bars = "color=s=192x108:r=30:d=30,format=gray,geq='255*mod(floor(N/pow(2,floor(X/16))),2)'"
    ffmpeg(f"-f lavfi -i {bars} -f lavfi -i aevalsrc=0.5*sin(2*PI*440*t):s=48000:d=30 -pix_fmt yuv420p -c:a alac n.mov")
    title = {"type": "text", "text": "{{name}}", "position": "top", "color": "{{tint}}"}
    project = {"variables": {"name": "", "tint": "red"}, "layers": [{"type": "video", "src": "n.mov"}, title]}
    Path("p.json").write_text(json.dumps(project))


def test_a_killed_shard_is_retried_and_the_joins_do_not_show():
    farm = start(
        "farm", "p.json", "-o", "out.mp4", "--shards=4", "--scale=4", "--set", f"name={TRAP}", "--progress=json"
    )
    slurm("scancel", "--full", "--signal=KILL", wait_for(running)[0])
    lines = farm.communicate(timeout=300)[1].splitlines()
    assert farm.returncode == 0, lines
    assert [line[-31:] for line in lines if line[0] != "{"] == ["was lost; it is submitted again"]
    assert json.loads(lines[-1])["fraction"] == 1
    assert files() == ["n.mov", "out.mp4", "p.json"]

    assert numbers("out.mp4") == list(range(FRAME_COUNT))
    samples = array.array("f", ffmpeg("-i out.mp4 -af pan=mono|c0=c0 -f f32le -").stdout)
    assert 0 <= len(samples) - 30 * 48000 < 1024
    misses = (abs(samples[n] - 0.5 * math.sin(2 * math.pi * 440 * n / 48000)) for n in range(4800, 29 * 48000))
    assert max(misses) < 0.05


def test_the_nodes_encode_only_what_is_not_copied():
    titles = [{"type": "text", "text": "a", "position": "top", "start": start, "duration": 1} for start in (0, 29)]
    ffmpeg("-i n.mov -g 30 -sc_threshold 0 -c:a copy gops.mov")
    Path("p.json").write_text(json.dumps({"layers": [{"type": "video", "src": "gops.mov"}, *titles]}))
    farm = start("farm", "p.json", "-o", "out.mp4", "--copy", "--report", "report.json")
    assert farm.communicate(timeout=300)[1] == "" and farm.returncode == 0
    report = json.loads(Path("report.json").read_text())
    assert report["frames"] == {"copied": 840, "cached": 60, "encoded": 0} and report["sound"] == "copied"
    assert numbers("out.mp4") == list(range(FRAME_COUNT))


def test_ctrl_c_cancels_the_jobs_and_leaves_nothing():
    farm = start("farm", "p.json", "-o", "out.mp4", "--scale=8")
    wait_for(running)
    farm.send_signal(signal.SIGINT)
    assert farm.wait(timeout=60) == 130
    assert slurm("squeue", "--noheader", "--states=PENDING,RUNNING") == []
    assert files() == ["n.mov", "p.json"]


def test_rows_run_on_the_farm_and_a_bad_one_fails_alone():
    Path("rows.csv").write_text("name,tint\n`touch read`,red\nb,nocolour\nc,blue\n")
    batch = start("batch", "p.json", "rows.csv", "-o", "out/{{name}}.mp4", "--to=1", "--farm", "--shards=2")
    lines = batch.communicate(timeout=300)[1].splitlines()
    assert batch.returncode == 1 and len(lines) == 3
    assert "row 2 (line 3)" in lines[0] and "1 of 3 rows failed" in lines[2]
    assert lines[1] == "bipack: 2 made, 0 skipped, 1 failed"
    assert files() == ["n.mov", "out/`touch read`.mp4", "out/c.mp4", "p.json", "rows.csv"]
    assert numbers("out/c.mp4") == list(range(30))


def test_what_slurm_refuses_is_passed_on():
    farm = start("farm", "p.json", "-o", "out.mp4", "--sbatch=--partition=none")
    assert "partition" in farm.communicate(timeout=60)[1].lower()
    assert farm.returncode == 1 and files() == ["n.mov", "p.json"]


def test_shards_that_no_node_can_run_are_not_waited_for():
    farm = start("farm", "p.json", "-o", "out.mp4", "--threads=8")
    assert "can never start" in farm.communicate(timeout=60)[1]
    assert farm.returncode == 1 and files() == ["n.mov", "p.json"]
    assert slurm("squeue", "--noheader", "--states=PENDING") == []


def test_a_librarys_complaint_on_a_node_is_no_failed_row(monkeypatch):
    Path("rows.csv").write_text("name\na\n")
    Path("fonts.conf").write_text("<fontconfig><nonsense/><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(Path("fonts.conf").resolve()))
    batch = start("batch", "p.json", "rows.csv", "-o", "{{name}}.mp4", "--to=1", "--farm")
    assert "Fontconfig" in batch.communicate(timeout=300)[1]
    assert batch.returncode == 0 and numbers("a.mp4") == list(range(30))


def test_the_manuals_examples_run():
    manual = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    for name, text in re.findall(r"```\w+ (invitation.json|guests.csv)\n(.*?)```", manual, re.DOTALL):
        Path(name).write_text(text)
    ffmpeg("-i n.mov -t 2 -an street.mp4")
    Path("p.json").rename("film.json")
    examples = re.findall(r"^bipack ((?:farm|batch .*--farm) .*)", manual, re.MULTILINE)
    assert len(examples) >= 2
    for example in examples:
        assert subprocess.run([BIPACK, *shlex.split(example)], timeout=300).returncode == 0, example
    assert numbers("film.mp4") == list(range(FRAME_COUNT)) and Path("out/2.mp4").exists()
