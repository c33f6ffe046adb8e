"""The routes of release 1 take what they took, and their answers keep their keys."""

import json
from urllib.request import urlopen

from driver import video


def test_the_routes_of_release_1_still_work(studio):
    address = studio.start().address + "api/"

    def ask(route, **body):
        with urlopen(address + route, json.dumps(body).encode() if body else None) as response:
            return json.load(response) if "json" in response.headers["Content-Type"] else response.read()

    assert {"name": "count.mp4", "kind": "video"} in ask("files")
    assert ask("effects")[0]["parameters"][0]["name"] == "method"
    assert ask("probe", file="count.mp4")["width"] == 320
    assert len(ask("waveform", file="count.mp4")) == 300
    assert ask("thumbnail", file="count.mp4", time=1, slack=0, width=64, height=64)[:2] == b"\xff\xd8"

    opened = ask("open", file="count.mp4")
    assert opened["document"]["layers"] == [video("count.mp4")]
    assert {"start": 0, "end": 90, "speed": 1, "hasSound": True}.items() <= opened["spans"]["layers[0]"].items()
    changes = [{"path": ["layers", 0, "sourceEnd"], "set": 0.5}, {"path": ["layers", 0], "insert": video("blue.mp4")}]
    changes += [{"path": ["layers", 0], "moveTo": 1}, {"path": ["layers", 1]}]
    assert ask("trial", changes=changes, frame=0, width=64, height=64)[:2] == b"\xff\xd8"
    assert ask("edit", revision=opened["revision"], changes=changes, gesture="a")["frameCount"] == 15
    assert [ask(route, _=0)["frameCount"] for route in ["undo", "redo", "save", "revert"]] == [90, 15, 15, 15]
    assert ask("player", frame=3, plays=False, loops=True, width=64, height=64) == ask("cancel", _=0) == {}
    assert ask("export", format="webm", scale=0.5, preset="veryfast") == {}

    def download():
        try:
            return ask("download")
        except OSError:
            return None

    assert studio.until(download) == (studio.folder / "exports/count.webm").read_bytes()
