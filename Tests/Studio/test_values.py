"""A value goes to the place, the time and the unit that the page shows."""

import json

from driver import BLUE, RED, video
from playwright.sync_api import expect

STICKER = {"type": "image", "src": "sticker.png"}
FADING = {"keyframes": [{"time": 0, "value": 1}, {"time": 1, "value": 0}]}


def test_keyframes_are_made_in_the_inspector_and_moved_and_eased_on_the_timeline(studio):
    studio.open_layers(video("blue.mp4"), STICKER)
    studio.select(1)
    studio.click("Opacity keyframe")
    studio.go_to(30)
    studio.enter("Opacity", 0)
    studio.drag_by(studio.page.get_by_label("Keyframe at 0:01.000"), 30, y=0.5)
    studio.go_to(30)
    studio.shows(0.5, 0.5, [(a + b) / 2 for a, b in zip(RED, BLUE, strict=True)])
    studio.click("Keyframe at 0:00.000")
    studio.page.get_by_label("Keyframe easing").select_option(label="Ease in")
    keyframes = [{"time": 0, "value": 1, "easing": "easeIn"}, {"time": 2, "value": 0}]
    assert studio.saved_layers()[1]["opacity"] == {"keyframes": keyframes}
    studio.click("Keyframe at 0:02.000")
    studio.press("Delete")
    assert studio.saved_layers()[1]["opacity"] == {"keyframes": keyframes[:1]}


def test_a_typed_value_lands_where_the_playhead_was(studio):
    studio.open_layers(video("blue.mp4"), {**STICKER, "opacity": FADING})
    studio.select(1)
    studio.go_to(15)
    studio.field("Opacity").fill("0.9")
    studio.page.mouse.click(*studio.place("#ruler", 0.7))
    assert studio.saved_layers()[1]["opacity"]["keyframes"][1] == {"time": 0.5, "value": 0.9}


def test_outside_a_layer_no_keyframe_is_written_and_x_leaves_y_alone(studio):
    studio.open_layers(video("blue.mp4"), {**STICKER, "duration": 1.5, "position": "bottom", "opacity": FADING})
    studio.select(1)
    studio.go_to(60)
    expect(studio.field("Opacity")).to_be_disabled()
    expect(studio.page.get_by_label("Scale keyframe")).to_be_disabled()
    studio.enter("Position x", 25)
    studio.click("Go to it")
    expect(studio.field("Opacity")).to_be_enabled()
    studio.shows(0.25, 0.95, RED)


def test_a_field_takes_back_what_the_page_shows(studio):
    title = {
        "type": "text",
        "text": "24/7",
        "fontSize": "10%",
        "start": "1/3",
        "fadeIn": {"duration": "20f", "skip": 0.1},
    }
    studio.open_layers(video("count.mp4"), title)
    studio.select(1)
    for label, shown in [("Text", "24/7"), ("Size", "10%"), ("Start", "0.333 s"), ("Fade in", "0.667 s")]:
        expect(studio.field(label)).to_have_value(shown)
    studio.go_to(47)
    studio.enter("Start", studio.field("Playhead").input_value())
    expect(studio.clip(1)).to_have_attribute("aria-label", "24/7, 0:01.567 to 0:03.000")
    for typed, written in [("6", "6%"), ("20 px", 20), ("12,5", 12.5), ("8%", "8%")]:
        studio.enter("Size", typed)
        assert studio.saved_layers()[1]["fontSize"] == written


def test_a_slider_keeps_home_and_end_only_if_the_keyboard_went_to_it(studio):
    studio.open("count.mp4")
    slider = studio.page.get_by_label("Scale slider")
    slider.click()
    scale = studio.saved_layers()[0]["scale"]
    slider.click()
    studio.press("End")
    expect(studio.field("Playhead")).to_have_value("0:02.967")
    assert studio.saved_layers()[0]["scale"] == scale
    studio.field("Scale").click()
    studio.press("Shift+Tab", "End")
    assert studio.saved_layers()[0]["scale"] == 3


def test_a_keyframe_may_stay_at_the_end_of_its_layer_and_cut_takes_the_whole_layer(studio):
    studio.open_layers(video("blue.mp4"), {**STICKER, "duration": 1, "opacity": FADING})
    studio.select(1)
    studio.drag_by(studio.page.get_by_label("Keyframe at 0:01.000"), 10, y=0.5)
    expect(studio.page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    expect(studio.page.get_by_label("Keyframe easing")).to_be_visible()
    studio.click("Keyframe at 0:00.000")
    studio.press("Control+x")
    expect(studio.clip(1)).to_have_count(0)


def test_a_radius_in_pixels_is_still_in_pixels_after_a_drag(studio):
    studio.open_layers(video("blue.mp4", mask={"radius": 40}))
    studio.select(0)
    studio.click("Mask", inside="#viewer-bar")
    studio.user.drag(studio.user.find("Radius right"), studio.place("#picture", 0.75, 0.5))
    across, down = studio.saved_layers()[0]["mask"]["radius"]
    assert (round(across / 4), down) == (20, 40)


def test_one_axis_of_several_layers_is_typed_and_each_keeps_the_other(studio):
    studio.open_layers(video("blue.mp4"), {**STICKER, "offset": [0, 10]}, {**STICKER, "offset": [0, 60]})
    studio.select(1)
    studio.select(2, modifiers=["Control"])
    studio.enter("Offset x", "50px")
    assert [layer["offset"] for layer in studio.saved_layers()[1:]] == [[50, 10], [50, 60]]


def test_a_box_that_a_groups_defaults_tick_can_be_unticked(studio):
    studio.open_layers({"type": "sequence", "defaults": {"reverse": True}, "layers": [video("count.mp4")] * 2})
    studio.select(0, 1)
    studio.page.get_by_role("checkbox", name="Reverse", exact=True).click()
    studio.user.wait()
    assert studio.numbers() == [*reversed(range(90)), *range(90)]


def test_a_swatch_shows_a_translucent_colour_and_keeps_its_alpha(studio):
    studio.open_layers(video("blue.mp4"), {"type": "color", "color": "#f008"})
    studio.select(1)
    swatch = studio.page.get_by_label("Colour swatch", exact=True)
    expect(swatch).to_have_value("#ff0000")
    swatch.fill("#00ff00")
    studio.user.wait()
    assert studio.saved_layers()[1]["color"] == "#00ff0088"


def test_the_sound_section_follows_the_clips_file(studio):
    studio.open_layers(video("blue.mp4"))
    studio.select(0)
    expect(studio.field("Volume")).to_have_count(0)
    studio.file.write_text(json.dumps({"layers": [video("count.mp4")]}))
    expect(studio.field("Volume")).to_have_count(1)


def test_one_side_of_the_canvas_is_typed(studio):
    studio.open_layers(video("blue.mp4"))
    studio.click("Project settings")
    studio.enter("Size x", 200)
    saved = json.loads(studio.save())
    assert (saved["width"], saved["height"]) == (200, 180)
