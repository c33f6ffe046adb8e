"""What the server turns down."""

import json
import random
import shutil
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

import pytest
from driver import video
from playwright.sync_api import expect


def ask(studio, method, route, body=None, headers=None, token=None):
    address = urlsplit(studio.address)
    connection = HTTPConnection(address.netloc, timeout=20)
    body = json.dumps(body) if isinstance(body, dict) else body
    connection.request(method, (address.path if token is None else token) + route, body, headers or {})
    return connection.getresponse().status


def test_it_listens_on_loopback_and_needs_its_token_host_and_origin(studio):
    address = urlsplit(studio.start().address)
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    assert [row[1] for row in sockets if row[1].endswith(f":{address.port:04X}")] == [f"0100007F:{address.port:04X}"]
    assert ask(studio, "GET", "api/files", headers={"Origin": f"http://{address.netloc}"}) == 200
    for token in ["/", f"/{'0' * 32}/", address.path[:-2] + "/"]:
        assert ask(studio, "GET", "api/files", token=token) == 403
    for headers in [{"Host": "studio.example"}, {"Origin": "http://studio.example"}, {"Origin": "null"}]:
        assert ask(studio, "POST", "api/save", {}, headers) == 403
    routes = "catalogue transcripts copying source pick copy sample new".split()
    for method, route in product(["GET", "POST"], routes):
        assert ask(studio, method, f"api/{route}", token="/") == 403
        assert ask(studio, method, f"api/{route}", headers={"Origin": "http://studio.example"}) == 403
    assert studio.stop() == 130


def test_bodies_and_uploads_are_bounded_and_a_bad_upload_leaves_nothing(studio):
    before = sorted(studio.start().folder.iterdir())
    assert ask(studio, "POST", "api/edit", headers={"Content-Length": str(2 << 20)}) == 413
    assert ask(studio, "PUT", "api/upload?name=a.mp4", headers={"Content-Length": str(9 << 30)}) == 413
    assert ask(studio, "PUT", "api/upload?name=a.mp4", headers={"Transfer-Encoding": "chunked"}) == 411
    for name in ["a.mp4", "a.sh", ""]:
        assert ask(studio, "PUT", f"api/upload?name={name}", b"not a video") == 400
    studio.until(lambda: sorted(studio.folder.iterdir()) == before)


@pytest.mark.parametrize("has_root", [False, True])
def test_files_outside_the_folder_need_a_wider_root(studio, has_root):
    outside = shutil.copy(studio.folder / "blue.mp4", studio.folder.parent / "outside.mp4")
    (studio.folder / "link.mp4").symlink_to(outside)
    studio.start(*(["--root", ".."] if has_root else []))
    for count, name in enumerate(["../outside.mp4", str(outside), "link.mp4"]):
        change = {"path": ["layers", 0], "insert": video(name)}
        addition = {"name": "addFile", "file": name, "frame": 0}
        revisions = [2 * count + 1, 2 * count + 2] if has_root else [1, 1]
        statuses = [
            ask(studio, "POST", "api/probe", {"file": name}),
            ask(studio, "POST", "api/thumbnail", {"file": name, "width": 64, "height": 64}),
            ask(studio, "POST", "api/source", {"file": name}),
            ask(studio, "POST", "api/edit", {"revision": revisions[0], "changes": [change]}),
            ask(studio, "POST", "api/edit", {"revision": revisions[1], "operations": [addition]}),
        ]
        assert statuses == [200 if has_root else 400] * 5


def test_nothing_is_written_outside_the_folder(studio, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (studio.folder / "exports").symlink_to(tmp_path / "elsewhere")
    picture = (studio.start("blue.mp4").folder / "sticker.png").read_bytes()
    assert ask(studio, "POST", "api/export", {"format": "mp4"}) == 400
    assert ask(studio, "PUT", "api/upload?name=" + quote("../up.png"), picture) == 200
    assert sorted(path.name for path in tmp_path.iterdir()) == ["elsewhere", "work"]
    assert (studio.folder / "_up.png").read_bytes() == picture


def test_a_senseless_request_is_an_error_and_the_studio_goes_on(studio):
    studio.start("blue.mp4")
    paths = [[], ["layers", 7], ["layers", -1], ["layers", 0.5], ["layers", 1e99], ["layers", 0, "src", "x"], [0]]
    bodies = [b"", b"[", b"[" * 9999, {}, *({"revision": 1, "changes": [{"path": path, "set": 1}]} for path in paths)]
    assert {ask(studio, "POST", "api/edit", body) for body in bodies} == {400}
    assert ask(studio, "POST", "api/player", {"frame": 1e300}) == 400
    assert ask(studio, "POST", "api/edit", {"revision": 99, "changes": []}) == 409
    assert ask(studio, "GET", "../tsconfig.json") == 404
    assert ask(studio, "POST", "api/player", {"frame": 1 << 30}) == 200


def test_no_senseless_operation_stops_the_studio(studio):
    studio.start("count.mp4")
    names = """addFile addLayers split trimStart trimEnd roll slip shift move delete remove duplicate group ungroup set
        insert reorder addKeyframe moveKeyframes easeKeyframes removeKeyframes frame correct""".split()
    paths = [[], ["layers"], ["layers", 0], ["layers", -1], ["layers", 0, "layers", 0], ["layers", 0, "speed"], ["fps"]]
    paths += [["layers", 0, "position", 5], ["layers", 0, "effects", 0, "x"], ["layers", 0, 0], "layers"]
    numbers = [0, 10, -1, 1 << 30, 0.5, None]
    values = [None, 0, "x", [], [[]], {}, {"keyframes": []}, {"from": 1, "to": 2}, {"type": "group", "layers": []}]
    chance = random.Random(1)
    revision = 1
    for _ in range(600):
        operation = {
            key: chance.choice(numbers[:2] * 3 + numbers) for key in ["frame", "frames", "place", "to", "time"]
        }
        operation |= {key: chance.choice(paths) for key in ["layer", "path", "parent"]}
        operation |= {key: chance.choice(values) for key in ["value", "easing", "word", "text"]}
        operation |= {
            "name": chance.choice(names),
            "file": "count.mp4",
            "mode": "fill",
            "isOnMainTrack": chance.random() < 0.5,
        }
        operation["layers"] = chance.choices(paths + values, k=chance.randrange(3))
        operation["ranges"] = [{"start": chance.choice(numbers), "end": chance.choice(numbers)}]
        body = json.dumps({"revision": revision, "operations": [operation]}).encode()
        try:
            revision = json.load(urlopen(studio.address + "api/edit", body))["revision"]
        except HTTPError as refusal:
            assert refusal.code == 400, operation
    assert revision > 20


def test_names_stay_text_and_the_page_loads_nothing_from_outside(studio):
    name = "<img src=x onerror=alert(1)> {{a}} 100%.mp4"
    shutil.copy(studio.folder / "blue.mp4", studio.folder / name)
    addresses = []
    studio.page.on("request", lambda request: addresses.append(request.url))
    studio.open(name)
    expect(studio.clip(0)).to_have_text(name)
    expect(studio.page.locator("#library .label", has_text=name)).to_be_visible()
    word = "<img/src=x/onerror=alert(1)>{{a}}"
    (studio.folder / "<img src=y>.json").write_text(json.dumps([{"text": word, "start": 0, "end": 1}]))
    studio.page.reload()
    studio.click("Add <img src=y>.json as captions")
    expect(studio.page.get_by_role("option", name=word)).to_have_text(word)
    studio.user.click(word, count=2)
    studio.user.type(word + "!\n")
    expect(studio.page.locator(".transcript .corrected")).to_have_text(word + "!")
    expect(studio.page.locator("img")).to_have_count(1)
    assert all(address.startswith(studio.address) for address in addresses)


def test_an_operation_on_a_layer_refuses_the_project_itself(studio):
    studio.start("blue.mp4")
    keys = {"layer": [], "layers": [[]], "parent": [], "place": 0, "frame": 1, "frames": 1, "mode": "fit"}
    for name in ["move", "trimStart", "trimEnd", "roll", "slip", "split", "delete", "ungroup", "fitToCanvas"]:
        assert ask(studio, "POST", "api/edit", {"revision": 1, "operations": [{"name": name, **keys}]}) == 400
