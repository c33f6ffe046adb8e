"""Files that are joined from copied and encoded GOPs play and seek in Chromium and in Firefox."""

import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest

BIPACK = Path(os.environ.get("BIPACK", ".build/debug/bipack")).resolve()
BROWSERS = {
    "chromium": "chromium --headless --no-sandbox --disable-background-networking --user-data-dir=profile",
    "firefox": "firefox-esr --headless --no-remote --profile profile",
}
KEPT = [range(5, 50), range(67, 90), range(105, 120), range(120, 142)]
SOURCES = {
    "high": "-profile:v high",
    "baseline": "-profile:v baseline",
    "deep-reordering": "-x264-params bframes=7:b-adapt=0:ref=5:sps-id=3",
    "vp9": "-c:v libvpx-vp9 -keyint_min 15",
}


def make_film(options):
    """Cuts a numbered clip so that it has a join of every kind: encoded to copied, back, and copied to copied."""
    bars = "color=s=320x180:r=30:d=5,format=gray,geq='255*mod(floor(N/pow(2,floor(X/40))),2)'"
    inputs = f"-f lavfi -i {bars} -f lavfi -i sine=d=5"
    command = f"ffmpeg -nostdin -v error {inputs} -pix_fmt yuv420p -g 15 -sc_threshold 0 {options} source.mp4"
    subprocess.run(command.split(), check=True)
    ranges = [f"--keep={kept.start}f-{kept.stop}f" for kept in KEPT]
    trim = subprocess.run(
        [BIPACK, "trim", "source.mp4", *ranges, "-o", "film.mp4", "--report", "-"], check=True, capture_output=True
    )
    assert json.loads(trim.stdout)["frames"] == {"copied": 75, "cached": 0, "encoded": 30}


def outcome_in(browser):
    """Serves the current folder on loopback, and waits for what the player posts."""
    outcomes = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            outcomes.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=".")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/player.html"
        environment = {**os.environ, "HOME": os.getcwd()}
        process = subprocess.Popen([*BROWSERS[browser].split(), address], env=environment, start_new_session=True)
        try:
            return outcomes.get(timeout=120)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            server.shutdown()


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("browser", BROWSERS)
def test_a_joined_file_plays_and_seeks_across_every_join(browser, source, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("player.html"), tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("profile").mkdir()
    make_film(SOURCES[source])
    shown = [number for kept in KEPT for number in kept]
    # Both sides of every GOP's edge, from the end backwards and then from the start.
    edges = [frame for frame, number in enumerate(shown) if number % 15 in (0, 14) or number - 1 not in shown]
    frames = edges[::-1] + edges[1:]
    Path("seeks.json").write_text(json.dumps([(frame + 0.5) / 30 for frame in frames]))

    outcome = outcome_in(browser)
    assert "error" not in outcome, outcome
    assert outcome["sought"] == [shown[frame] for frame in frames]
    assert set(outcome["played"]) <= set(shown)
    assert outcome["played"] == sorted(outcome["played"]) and outcome["played"][-1] == shown[-1]
