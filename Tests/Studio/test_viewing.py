"""Opening, playing and scrubbing."""

from driver import BLUE, RED, ffmpeg, video
from playwright.sync_api import expect


def test_a_video_of_the_folder_opens(studio):
    studio.open()
    studio.click("Open")
    studio.click("blue.mp4", inside="dialog")
    studio.shows(0.5, 0.5, BLUE)
    assert studio.saved_layers() == [video("blue.mp4")]


def test_a_dropped_portrait_clip_stands_upright_and_replaces_nothing(studio, media):
    studio.open()
    studio.drop(media / "portrait.mp4", "blue.mp4")
    studio.shows(0.5, 0.2, RED)
    studio.shows(0.5, 0.8, (0, 0, 255))
    expect(studio.page.locator("#transport .facts")).to_contain_text("180 × 320")
    assert studio.saved_layers() == [{"type": "sequence", "layers": [video("blue-2.mp4")]}]
    assert (studio.folder / "blue.mp4").read_bytes() == (media / "blue.mp4").read_bytes()


def test_keys_and_the_ruler_reach_exact_frames(studio):
    studio.open("count.mp4")
    for key, frame in [("ArrowRight", 1), ("Shift+ArrowRight", 31), ("ArrowLeft", 30), ("End", 89), ("Home", 0)]:
        studio.press(key)
        studio.shows_number(frame)
    clip, (_, ruler) = studio.clip(0), studio.place("#ruler")
    studio.drag((studio.place(clip, 0.9)[0], ruler), (studio.place(clip, 47.5 / 90)[0], ruler))
    studio.shows_number(47)
    expect(studio.page.locator("#timecode")).to_have_value("0:01.567")


def test_playing_ends_on_the_last_frame_unless_it_loops(studio):
    studio.open_layers(video("count.mp4", duration=1))
    studio.press("Space")
    studio.shows_number(29)
    expect(studio.page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    studio.press("r", "Space")
    for is_there in [lambda frame: frame < 15, lambda frame: frame > 15, lambda frame: frame < 15]:
        studio.until(studio.number, is_there)
    studio.press("Space")
    timecode = studio.page.locator("#timecode")
    studio.until(lambda: timecode.get_attribute("title").startswith(f"Frame {studio.number()}."))


def test_the_sound_is_scheduled_for_the_moment_that_its_frame_shows(studio):
    # Without a GPU, a slow machine paints a large window some frames late.
    studio.page.set_viewport_size({"width": 900, "height": 560})
    studio.page.add_init_script(
        """const start = AudioBufferSourceNode.prototype.start;
        window.heard = [];
        AudioBufferSourceNode.prototype.start = function (time) {
            const peak = Math.max(...this.buffer.getChannelData(0));
            const look = () => heard.push([Number(document.querySelector("#picture").dataset.frame), peak]);
            setTimeout(look, 1000 * (time - this.context.currentTime + this.context.outputLatency));
            start.call(this, time);
        };"""
    )
    studio.open("count.mp4")
    studio.click("Play")
    studio.shows_number(89)
    beep = sorted(frame for frame, peak in studio.page.evaluate("heard") if peak > 0.4)
    # The beep is in frames 30 to 59. The middle, since a busy machine may hold up any one piece.
    assert abs(beep[len(beep) // 2] - 45) <= 5


def test_j_k_and_l_shuttle_and_the_arrows_jump_between_cuts(studio):
    studio.open_track(video("count.mp4", sourceEnd=1), video("count.mp4", sourceStart=2), video("count.mp4"))
    for key, number in [("ArrowDown", 60), ("ArrowDown", 0), ("ArrowDown", 89), ("ArrowUp", 0), ("ArrowUp", 60)]:
        studio.press(key)
        studio.shows_number(number)
    studio.press("j")
    expect(studio.page.locator("#picture")).to_have_attribute("data-frame", "0")
    studio.press("l", "l", "l")
    expect(studio.page.locator("#transport .facts")).to_have_text("4×")
    studio.press("k")
    expect(studio.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_clips_show_thumbnails_and_waveforms(studio):
    studio.open_layers(video("blue.mp4"), {"type": "audio", "src": "count.mp4"})
    pictures, wave = studio.page.locator(".lane > canvas").all()
    studio.until(lambda: studio.pixel(0.4, 0.5, pictures), lambda got: got[2] > 170 and got[0] < 50)
    studio.until(lambda: [studio.pixel(x, 0.7, wave)[0] > 100 for x in [0.15, 0.4, 0.7]] == [False, True, False])


def make_heavy_clip(studio):
    ffmpeg(studio.folder, "-i count.mp4 -frames:v 8 -an -vf scale=2560:1440:flags=neighbor -preset ultrafast big.mp4")


def watch_proxies(studio):
    studio.until(lambda: list(studio.folder.glob(".bipack/proxies/[0-9a-f]*.mp4")))
    expect(studio.page.locator(".status")).not_to_contain_text("proxy")
    studio.page.evaluate(
        """() => {
            window.shown = [];
            const note = () => shown.push([picture.dataset.frame, picture.parentNode.classList.contains("proxy")]);
            new MutationObserver(note).observe(picture, { attributeFilter: ["data-frame"] });
        }"""
    )


def test_a_heavy_clip_is_scrubbed_by_its_proxy_and_rests_on_its_source(studio):
    make_heavy_clip(studio)
    studio.open("big.mp4")
    watch_proxies(studio)
    studio.press("End")
    studio.until(lambda: studio.page.evaluate("shown")[-2:] == [["7", True], ["7", False]])
    assert studio.number() == 7


def test_what_an_export_leaves_out_is_told_by_the_export_and_not_by_the_forecast(studio):
    (studio.folder / "a.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\none\n")
    ffmpeg(studio.folder, "-i blue.mp4 -i a.srt -c:v copy -c:s mov_text titled.mp4")
    with studio.page.expect_response("**/api/copying"):
        studio.open("titled.mp4")
    assert "subtitle tracks are left out" in studio.user.export("As the source")
    expect(studio.page.locator("#toasts")).to_be_empty()


def test_an_edit_that_brings_other_heavy_footage_shows_its_proxy_first(studio):
    make_heavy_clip(studio)
    studio.open_track(video("big.mp4", sourceEnd="3f"), video("big.mp4", sourceStart="5f"))
    watch_proxies(studio)
    studio.press("ArrowRight")
    studio.until(lambda: studio.page.evaluate("shown")[-1:] == [["1", False]])
    studio.press("w")
    studio.until(lambda: studio.page.evaluate("shown")[-3:] == [["1", False], ["1", True], ["1", False]])
    assert studio.number() == 5


def test_thumbnails_follow_a_file_that_is_replaced(studio):
    studio.open_layers(video("blue.mp4"))
    pictures = studio.page.locator(".lane > canvas").first
    studio.until(lambda: studio.pixel(0.4, 0.5, pictures), lambda got: got[2] > 170 and got[0] < 50)
    ffmpeg(studio.folder, "-i blue.mp4 -vf drawbox=color=red:t=fill red.mp4")
    (studio.folder / "red.mp4").replace(studio.folder / "blue.mp4")
    studio.until(lambda: studio.pixel(0.4, 0.5, pictures), lambda got: got[0] > 170 and got[2] < 50)
    # The page still has the old thumbnails, which another project must not bring back.
    studio.click("Open")
    studio.click("blue.mp4", inside="dialog")
    expect(studio.page).to_have_title("blue.json – Bipack")
    studio.until(lambda: studio.pixel(0.4, 0.5, pictures), lambda got: got[0] > 170 and got[2] < 50)


def test_a_card_follows_a_file_that_is_replaced(studio):
    studio.open("count.mp4")
    card = studio.page.locator('#library [title="blue.mp4"] canvas')
    studio.until(lambda: studio.pixel(0.5, 0.5, card), lambda got: got[2] > 170 and got[0] < 50)
    (studio.folder / "yellow.mp4").replace(studio.folder / "blue.mp4")
    studio.page.evaluate("dispatchEvent(new Event('focus'))")
    studio.until(lambda: studio.pixel(0.1, 0.5, card), lambda got: got[0] > 170 and got[2] < 80)
