"""Adding layers, and placing them on the picture and in time."""

import pytest
from driver import BLUE, RED, video
from playwright.sync_api import expect

STICKER = {"type": "image", "src": "sticker.png"}


def test_each_kind_of_layer_is_added_at_the_playhead(studio):
    studio.open("blue.mp4")
    studio.go_to(30)
    studio.click("sticker.png")
    studio.shows(0.5, 0.5, RED)
    for count, name in enumerate(["music.wav", "green.mp4", "blink.gif"], 2):
        studio.click(name)
        expect(studio.track(count)).to_be_visible()
    studio.go_to(50)
    studio.shows(0.5, 0.5, (255, 255, 0))
    studio.click("Add text")
    expect(studio.page.get_by_role("textbox", name="Text", exact=True)).to_be_focused()
    studio.page.keyboard.type("█ {{<b>")
    layers = studio.saved_layers()[1:]
    assert [(layer["type"], layer["start"]) for layer in layers] == [
        *[(kind, 1) for kind in ["image", "audio", "video", "image"]],
        ("text", 1.667),
    ]
    assert layers[-1]["text"] == "█ {{{{<b>"
    expect(studio.track(5).locator("button.name")).to_have_text("█ {{<b>")


def test_a_sticker_is_moved_scaled_and_turned_on_the_picture(studio):
    studio.open_layers(video("blue.mp4"), STICKER)
    middle = studio.place("#picture", 0.25, 0.5)
    studio.drag(studio.place("#picture"), middle)
    studio.shows(0.25, 0.5, RED)
    studio.shows(0.5, 0.5, BLUE)

    corner = studio.page.locator("[data-handle=scale]").nth(2)
    x, y = studio.until(lambda: studio.place(corner), lambda at: at[0] < studio.place("#picture", 0.345)[0])
    studio.drag((x, y), (2 * x - middle[0], 2 * y - middle[1]))
    studio.shows(0.43, 0.5, RED)

    studio.drag(studio.place("[data-handle=turn]"), (middle[0] + 200, middle[1]))
    studio.shows(0.25, 0.8, RED)
    studio.shows(0.4, 0.5, BLUE)
    layer = studio.saved_layers()[1]
    assert [*layer["position"], layer["scale"], layer["rotation"]] == pytest.approx([80, 90, 2, 90], abs=0.1)


def test_a_clip_is_trimmed_moved_reordered_and_deleted_on_the_timeline(studio):
    studio.open_layers(video("blue.mp4"), video("count.mp4"))
    under, clip = studio.track(0).locator(".clip"), studio.track(1).locator(".clip")
    frame_width = (studio.place(under, 1)[0] - studio.place(under, 0)[0]) / 90

    def drag(part, frames):
        x, y = studio.place(clip.locator(f".grip.{part}"))
        studio.drag((x, y), (x + frames * frame_width, y))
        return studio.saved_layers()[1]

    assert drag("start", 30) == video("count.mp4", start=1, sourceStart=1)
    assert drag("end", -15)["sourceEnd"] == 2.5
    assert drag("whole", -15)["start"] == 0.5
    studio.go_to(20)
    studio.shows_number(35)

    studio.drag(studio.place(clip), (studio.place(clip)[0], studio.place(under)[1]))
    studio.shows(0.05, 0.1, BLUE)
    assert [layer["src"] for layer in studio.saved_layers()] == ["count.mp4", "blue.mp4"]
    studio.select(1)
    studio.press("Delete")
    studio.shows_number(35)
    assert [layer["src"] for layer in studio.saved_layers()] == ["count.mp4"]


def test_a_split_clip_shows_the_same_frames(studio):
    studio.open("count.mp4")
    studio.go_to(31)
    studio.press("s")
    assert len(studio.saved_layers()) == 2
    for frame in [30, 31, 89]:
        studio.go_to(frame)
        studio.shows_number(frame)


def test_clips_show_thumbnails_and_waveforms(studio):
    studio.open_layers(video("blue.mp4"), {"type": "audio", "src": "count.mp4"})
    pictures, wave = (studio.track(index).locator("canvas") for index in [0, 1])
    studio.until(lambda: studio.pixel(0.5, 0.5, pictures), lambda got: got[2] > 170 and got[0] < 50)
    studio.until(lambda: [studio.pixel(x, 0.3, wave)[3] > 0 for x in [0.2, 0.5, 0.8]] == [False, True, False])


def test_keyframes_animate_a_value(studio):
    studio.open_layers(video("blue.mp4"), STICKER)
    studio.select(1)
    studio.click("Opacity keyframe")
    studio.go_to(60)
    studio.enter("Opacity", 0)
    studio.shows(0.5, 0.5, BLUE)
    studio.go_to(30)
    studio.shows(0.5, 0.5, [(a + b) / 2 for a, b in zip(RED, BLUE, strict=True)])
    expect(studio.track(1).locator(".mark")).to_have_count(2)
    assert studio.saved_layers()[1]["opacity"] == {"keyframes": [{"time": 0, "value": 1}, {"time": 2, "value": 0}]}


def test_a_shape_is_added_and_given_a_fill(studio):
    studio.open("blue.mp4")
    studio.click("Add shape")
    studio.shows(0.5, 0.5, (255, 255, 255))
    fill = studio.page.get_by_role("textbox", name="Fill", exact=True)
    fill.fill("red")
    fill.press("Enter")
    studio.shows(0.5, 0.5, RED)
    assert studio.saved_layers()[1]["fill"] == "red"


@pytest.mark.parametrize(
    "keys,second",
    [
        ({"reverse": True}, {"sourceOffset": 1}),
        ({"speed": 0, "sourceStart": 0.5, "duration": 3}, {"duration": 2}),
    ],
)
def test_a_reversed_or_frozen_clip_goes_on_where_it_is_split(studio, keys, second):
    studio.open_layers({**video("count.mp4"), **keys})
    studio.track(0).locator("button.name").click()
    studio.go_to(30)
    studio.page.keyboard.press("s")
    expect(studio.track(1)).to_be_visible()
    assert studio.saved_layers()[1] == {**video("count.mp4"), **keys, "start": 1, **second}


def test_a_split_keeps_keyframes_where_they_were(studio):
    fading = {"keyframes": [{"time": 0, "value": 1}, {"time": 2, "value": 0}]}
    studio.open_layers(video("blue.mp4"), {**STICKER, "opacity": fading})
    studio.select(1)
    studio.go_to(15)
    studio.press("s")
    expect(studio.track(2)).to_be_visible()
    studio.go_to(30)
    studio.shows(0.5, 0.5, [(a + b) / 2 for a, b in zip(RED, BLUE, strict=True)])
    studio.enter("Opacity", 1)
    studio.shows(0.5, 0.5, RED)
    assert [keyframe["time"] for keyframe in studio.saved_layers()[2]["opacity"]["keyframes"]] == [0, 1, 2]


def test_a_fraction_is_seconds_in_a_time_and_stays_text_in_a_text(studio):
    title = {"type": "text", "text": "24/7", "start": "1/3", "fadeIn": {"duration": "2/3", "skip": "1/3"}}
    studio.open_layers(video("count.mp4"), title)
    studio.select(1)
    for label, shown in [("Text", "24/7"), ("Start", "0.333"), ("Fade in", "0.667")]:
        expect(studio.page.get_by_role("textbox", name=label, exact=True)).to_have_value(shown)
    studio.select(0)
    expect(studio.page.get_by_placeholder("undefined")).to_have_count(0)
