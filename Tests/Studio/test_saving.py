"""Undo, export, and the project file as the truth."""

import json
import shutil
import signal
import struct
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

from driver import BLUE, GREEN, RED, ffmpeg, is_near, video
from playwright.sync_api import expect

BY_HAND = """{
  // The holiday.
  "layers": [
    {"src": "blue.mp4", "type": "video"},
    /* A dot. */
    {"type": "image",   "src": "sticker.png", "position": ["50%", "50%"], "start": "end-3", "scale": 1.0},
  ],
  "fps": "30"
}
"""


def open_by_hand(studio):
    studio.file.write_text(BY_HAND)
    studio.open(studio.file.name)
    studio.select(1)


def hide_sticker(studio):
    studio.enter("Opacity", 0)
    studio.shows(0.5, 0.5, BLUE)


def test_a_drag_is_one_step_of_undo(studio):
    open_by_hand(studio)
    studio.drag(studio.place("#picture"), studio.place("#picture", 0.2, 0.5))
    studio.shows(0.2, 0.5, RED)
    studio.press("Control+z")
    studio.shows(0.5, 0.5, RED)
    expect(studio.page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    studio.click("Redo")
    studio.shows(0.2, 0.5, RED)


def test_saving_changes_only_what_was_edited(studio):
    open_by_hand(studio)
    hide_sticker(studio)
    assert studio.save() == BY_HAND.replace("1.0}", '1.0, "opacity": 0}')
    assert not list(studio.folder.glob("*.bak"))


def test_a_comment_that_goes_with_its_layer_is_kept_in_a_copy(studio):
    open_by_hand(studio)
    studio.press("Delete")
    assert "A dot" not in studio.save()
    assert (studio.folder / "film.json.bak").read_text() == BY_HAND


def test_a_text_editor_is_followed_and_its_mistake_leaves_the_last_picture(studio):
    open_by_hand(studio)
    studio.file.write_text(BY_HAND.replace("blue", "green"))
    studio.shows(0.1, 0.1, GREEN)
    for wrong, right, message in [('"scale"', '"scael"', "layers[1].scael"), ("],\n", "\n", "line 8")]:
        studio.file.write_text(BY_HAND.replace(wrong, right))
        expect(studio.page.locator(".banner")).to_contain_text(message)
        studio.shows(0.1, 0.1, GREEN)
    studio.file.write_text(BY_HAND)
    studio.shows(0.1, 0.1, BLUE)
    expect(studio.page.locator(".banner")).to_have_count(0)


def test_a_replaced_clip_is_followed(studio):
    open_by_hand(studio)
    (studio.folder / "green.mp4").replace(studio.folder / "blue.mp4")
    studio.shows(0.1, 0.1, GREEN)


def test_a_newer_file_is_replaced_only_when_asked_and_then_kept(studio):
    open_by_hand(studio)
    hide_sticker(studio)
    theirs = BY_HAND.replace("blue", "green")
    studio.file.write_text(theirs)
    expect(studio.page.locator(".banner")).to_contain_text("another program")
    studio.click("Save")
    studio.click("Cancel")
    assert studio.file.read_text() == theirs
    studio.click("Save")
    studio.click("Save over it")
    expect(studio.page.locator("#header .state")).to_have_text("Saved")
    assert '"opacity": 0' in studio.file.read_text()
    assert (studio.folder / "film.json.bak").read_text() == theirs


def test_edits_outlast_a_reload_and_a_killed_studio(studio):
    open_by_hand(studio)
    hide_sticker(studio)
    studio.page.reload()
    studio.shows(0.5, 0.5, BLUE)
    studio.stop(signal.SIGKILL)
    expect(studio.page.locator(".banner")).to_contain_text("has stopped")
    studio.open(studio.file.name)
    studio.shows(0.5, 0.5, BLUE)
    assert studio.file.read_text() == BY_HAND
    assert '"opacity": 0' in studio.save()


def test_a_draft_of_release_1_is_restored(studio):
    kept = Path(__file__).parents[1] / "Releases/1/studio"
    shutil.copy(kept / "film.json", studio.file)
    (studio.folder / ".bipack").mkdir()
    shutil.copy(kept / "film.json.draft", studio.folder / ".bipack")
    studio.open(studio.file.name)
    studio.shows(0.5, 0.5, RED)
    assert studio.save() == json.loads((kept / "film.json.draft").read_text())["project"]


def test_a_conflict_outlasts_the_studio(studio):
    open_by_hand(studio)
    hide_sticker(studio)
    studio.file.write_text(BY_HAND.replace("blue", "green"))
    expect(studio.page.locator(".banner")).to_contain_text("another program")
    studio.enter("Opacity", 0.99)
    studio.shows(0.5, 0.5, RED)
    studio.stop()
    studio.open(studio.file.name)
    expect(studio.page.locator(".banner")).to_contain_text("another program")
    studio.click("Save")
    studio.click("Cancel")
    assert "green" in studio.file.read_text()


def test_clips_of_one_name_keep_their_own_edits(studio):
    (studio.folder / "green.mp4").rename(studio.folder / "blue.mov")
    studio.open("blue.mp4")
    studio.enter("Opacity", 0)
    studio.shows(0.1, 0.1, (0, 0, 0))
    for name, color in [("blue.mov", GREEN), ("blue.mp4", (0, 0, 0))]:
        studio.stop()
        studio.open(name)
        studio.shows(0.1, 0.1, color)
    expect(studio.page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()


def test_an_export_with_unsaved_edits_is_downloaded(studio):
    open_by_hand(studio)
    studio.enter("Position x", "60px")
    studio.click("Export")
    studio.click("Start export")
    with studio.page.expect_download() as download:
        studio.click("Download", role="link")
    assert download.value.suggested_filename == "film.mp4"
    assert download.value.path().read_bytes() == (studio.folder / "exports/film.mp4").read_bytes()
    row = ffmpeg(studio.folder, "-i exports/film.mp4 -vf format=rgb24,crop=320:1:0:90 -f rawvideo -")
    assert len(row) == 90 * 320 * 3
    assert is_near(row[3 * 60 :], RED) and is_near(row[3 * 160 :], BLUE)


def test_an_export_is_not_offered_after_an_edit_and_is_not_among_the_media(studio):
    open_by_hand(studio)
    studio.user.export("As the source")
    studio.press("Escape")
    hide_sticker(studio)
    studio.page.reload()
    studio.click("Export")
    expect(studio.page.locator(".export-status")).to_have_text("100% of the film will be copied.")
    expect(studio.page.get_by_role("link", name="Download")).to_be_hidden()
    expect(studio.page.locator("#library").get_by_title("film.mp4")).to_have_count(0)


def test_an_export_that_ends_after_an_edit_is_reported_and_the_dialog_keeps_its_size(studio):
    studio.open_layers(video("count.mp4", loop=True, duration=3600))
    studio.click("Export")
    studio.click("Another format", role="radio")
    studio.page.get_by_role("combobox", name="Size").select_option(label="160 × 90")
    studio.click("Start export")
    expect(studio.page.get_by_role("button", name="Cancel export")).to_be_visible()
    studio.press("Escape")
    studio.go_to(10)
    studio.user.press("s")
    studio.page.locator("#header .primary").click()
    studio.click("Cancel export")
    expect(studio.page.locator(".export-status")).to_have_text("The export was cancelled.")
    expect(studio.page.get_by_role("combobox", name="Size")).to_have_value("0.5")


def test_each_purpose_of_an_export_has_its_format(studio):
    studio.open_layers(video("count.mp4", duration=0.2))
    formats = {"HDR": "film.mp4 hevc,aac", "Master": "film.mov prores,pcm_s24le", "GIF": "film.gif gif"}
    for purpose, expected in (formats | {"Sound alone": "film.m4a aac", "Web": "film-2.mp4 h264,aac"}).items():
        studio.user.export(purpose)
        name, codecs = expected.split()
        call = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", studio.folder / "exports" / name]
        streams = json.loads(subprocess.run(call, check=True, capture_output=True).stdout)["streams"]
        assert ",".join(stream["codec_name"] for stream in streams) == codecs
        assert (streams[0].get("color_transfer") == "arib-std-b67") == (purpose == "HDR")
        studio.press("Escape")


def test_a_split_keeps_the_comments_of_the_clip_that_becomes_the_main_track(studio):
    studio.file.write_text(BY_HAND.replace('{"src"', '// The sea.\n    {/* 4K */ "src"'))
    studio.open(studio.file.name)
    studio.go_to(30)
    studio.press("s")
    saved = studio.save()
    assert [saved.count(comment) for comment in ["// The holiday.", "// The sea.", "/* 4K */", "/* A dot. */"]] == [
        1
    ] * 4
    assert BY_HAND.splitlines()[5] in saved and not list(studio.folder.glob("*.bak"))


def test_no_frame_of_an_edit_is_sent_before_its_draft_is_written(studio):
    studio.file.write_text(BY_HAND)
    for x in range(1, 6):
        stream = urlopen(studio.start(studio.file.name).address + "api/stream")
        report = next_message(stream, "project")
        assert report["document"]["layers"][1]["position"][0] == (x - 1 or "50%")
        operation = {"name": "set", "path": ["layers", 1, "position", 0], "value": x, "frame": 0}
        editing = HTTPConnection(urlsplit(studio.address).netloc)
        body = json.dumps({"revision": report["revision"], "operations": [operation]})
        editing.request("POST", urlsplit(studio.address).path + "api/edit", body)
        # The first frame may be of the empty project that the studio starts with.
        while [each["position"][0] for each in next_message(stream, "frame")["placements"][1:2]] != [x]:
            pass
        studio.stop(signal.SIGKILL)


def next_message(stream, kind):
    while True:
        lengths = struct.unpack("<II", stream.read(8))
        header = json.loads(stream.read(sum(lengths))[: lengths[0]])
        if header["kind"] == kind:
            return header


def test_a_project_that_was_never_saved_is_offered_again(studio):
    studio.open()
    studio.user.click("Add blue.mp4 to the main track")
    studio.click("Open")
    studio.user.click("New project")
    studio.user.click("Add green.mp4 to the main track")
    studio.stop(signal.SIGKILL)
    studio.open()
    studio.shows(0.1, 0.1, BLUE)
    studio.click("Open")
    studio.click("project-2.json")
    studio.shows(0.1, 0.1, GREEN)


def test_an_export_shows_progress_and_a_cancelled_one_leaves_nothing(studio):
    studio.file.write_text(json.dumps({"duration": 600, "layers": [video("count.mp4", loop=True)]}))
    studio.open(studio.file.name)
    studio.click("Export")
    studio.click("Web", role="radio")
    studio.click("Start export")
    studio.until(lambda: studio.page.locator("progress").evaluate("(bar) => bar.value"))
    studio.click("Cancel export")
    expect(studio.page.locator(".export-status")).to_contain_text("cancelled")
    assert not list(studio.folder.glob("exports/*"))
