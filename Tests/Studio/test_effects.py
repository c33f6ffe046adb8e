"""Looks, effects and keying."""

import json

from driver import BLUE, GREEN, RED, YELLOW, ffmpeg, is_near, video
from playwright.sync_api import expect


def test_a_look_is_picked_from_thumbnails_of_the_frame(studio):
    studio.open("blue.mp4")
    studio.click("Looks", role="tab")
    cards = studio.page.locator("#library .card:visible")
    expect(cards).to_have_count(9)
    studio.until(lambda: [studio.pixel(0.5, 0.5, card.locator("canvas"))[3] for card in cards.all()], all)
    colors = {card.inner_text(): tuple(studio.pixel(0.5, 0.5, card.locator("canvas"))[:3]) for card in cards.all()}
    assert is_near(colors["Original"], BLUE) and len(set(colors.values())) == 9
    for name in ["Noir", "Instant"]:
        studio.click(name)
        studio.shows(0.5, 0.5, colors[name])
    assert studio.saved_layers()[0]["effects"] == [{"type": "look", "name": "instant"}]


def test_every_effect_can_be_added_and_has_a_row_for_each_parameter(studio):
    studio.open("green.mp4")
    studio.click("Effects", role="tab")
    buttons = studio.page.locator(".effect-list button")
    catalogue = studio.page.evaluate("fetch('api/effects').then((response) => response.json())")
    assert len(catalogue) == buttons.count() >= 12
    for index, effect in enumerate(catalogue):
        buttons.nth(index).click()
        if file := {"lut": "invert.cube", "shader": "dim.glsl"}.get(effect["name"]):
            studio.click(file, inside="dialog")
        for parameter in effect["parameters"]:
            if parameter["name"] not in ["view", "uniforms"] and parameter.get("when", {}).get("is") != "distance":
                expect(studio.page.locator("details.effect").get_by_title(parameter["summary"]).first).to_be_visible()
        assert studio.saved_layers()[0]["effects"][0]["type"] == effect["name"]
        studio.page.locator("details.effect summary button").click()
        expect(studio.page.locator("details.effect")).to_have_count(0)


def test_a_control_redraws_at_once_and_a_bad_value_changes_nothing(studio):
    studio.open_layers(video("blue.mp4", effects=[{"type": "colorAdjust"}]))
    studio.enter("Brightness", 0.2)
    studio.shows(0.5, 0.5, [value + 51 for value in BLUE])
    studio.enter("Brightness", "bright")
    expect(studio.page.locator(".toast.error")).to_contain_text(" → Brightness: ")
    assert studio.saved_layers()[0]["effects"] == [{"type": "colorAdjust", "brightness": 0.2}]


def test_one_click_keys_a_clip_and_the_view_of_its_matte_is_in_no_export(studio):
    studio.open_layers(video("blue.mp4"), video("green.mp4"))
    studio.shows(0.1, 0.1, GREEN)
    studio.select(1)
    studio.click("Key the screen")
    studio.shows(0.1, 0.1, BLUE)
    studio.shows(0.5, 0.5, (208, 48, 32))
    assert studio.saved_layers()[1]["effects"] == [{"type": "chromaKey"}]
    studio.click("Matte", inside="#viewer-bar")
    studio.shows(0.1, 0.1, (0, 0, 0))
    studio.shows(0.5, 0.5, (255, 255, 255))
    studio.user.export("Web")
    assert is_near(ffmpeg(studio.folder, "-i exports/film.mp4 -frames:v 1 -pix_fmt rgb24 -f rawvideo -"), BLUE)
    expect(studio.page.locator("#header .state")).to_have_text("Saved")


def test_the_screen_colour_is_picked_from_the_picture_before_the_key(studio):
    studio.open_layers(video("blue.mp4"), video("yellow.mp4", effects=[{"type": "chromaKey", "color": "#ff00ff"}]))
    studio.select(1)
    studio.click("Pick colour from the picture")
    studio.page.mouse.click(*studio.place(".picker canvas", 0.1, 0.1))
    studio.shows(0.1, 0.1, BLUE)
    assert is_near(bytes.fromhex(studio.saved_layers()[1]["effects"][0]["color"][1:]), YELLOW, 4)


def test_a_matte_video_is_attached(studio):
    studio.open_layers(video("blue.mp4"), video("green.mp4"))
    studio.select(1)
    studio.click("Attach matte")
    studio.click("matte.mp4", inside="dialog")
    studio.shows(0.9, 0.1, BLUE)
    studio.shows(0.1, 0.1, GREEN)
    assert studio.saved_layers()[1]["matte"] == {"src": "matte.mp4"}


def test_a_repeated_text_of_spans_is_one_layer_that_keeps_its_variables(studio):
    spans = ["A ", {"text": "{{item}}", "color": "red"}]
    studio.open_layers(video("blue.mp4"), {"type": "text", "each": ["b", "c"], "text": spans})
    expect(studio.clip(1)).to_contain_text("A {{item}}")
    studio.select(1)
    expect(studio.page.get_by_label("Text spans")).to_have_value(json.dumps(spans, separators=(",", ":")))
    studio.enter("Text spans", '"plain"')
    studio.enter("Text", "{{index}}. {{item}}")
    studio.until(studio.saved_layers, lambda layers: layers[1]["text"] == "{{index}}. {{item}}")


def test_curves_sound_effects_and_the_colour_space_have_controls(studio):
    studio.open_layers(video("count.mp4"), video("blue.mp4", effects=[{"type": "curves"}]))
    studio.select(1)
    graph = studio.page.get_by_role("group", name="Red", exact=True)
    studio.user.drag(studio.place(graph, 0.3, 0.3), studio.place(graph, -0.1, -0.1))
    studio.shows(0.5, 0.5, [255, *BLUE[1:]])
    studio.select(0)
    studio.page.get_by_label("Add to effects").select_option(label="Equalizer")
    studio.enter("Equalizer gain", -6)
    assert studio.saved_layers()[0]["audioEffects"] == [{"type": "equalizer", "frequency": 1000, "gain": -6}]
    studio.press("Escape")
    studio.page.get_by_label("Colour space", exact=True).select_option(label="HLG")
    # Reference white is tone-mapped to 210.
    studio.until(lambda: studio.pixel(0.5, 0.5)[0], lambda red: abs(red - 210) < 6)


def test_each_uniform_of_a_shader_has_a_control(studio):
    studio.open_layers(video("blue.mp4", effects=[{"type": "shader", "src": "dim.glsl"}]))
    expect(studio.field("K")).to_have_attribute("placeholder", "0.5")
    studio.enter("K", 1)
    studio.shows(0.5, 0.5, BLUE)
    assert studio.saved_layers()[0]["effects"][0]["uniforms"] == {"k": 1}


def test_a_gradient_and_a_reveal_are_made_from_their_forms(studio):
    studio.open_layers({"type": "color", "color": "red", "duration": 1}, {"type": "text", "text": "Hi"})
    studio.select(0)
    studio.page.get_by_label("Colour kind").select_option(label="Gradient")
    studio.enter("Colour stops 2 colour", "blue")
    studio.shows(0.1, 0.995, (0, 0, 255))
    studio.enter("Colour stops 2 at", "50%")
    studio.select(1)
    studio.page.get_by_label("Reveal kind").select_option(label="On")
    studio.enter("Reveal comes from scale", 2)
    color, text = studio.saved_layers()
    assert color["color"]["stops"][1] == {"color": "blue", "at": 0.5}
    assert text["reveal"] == {"from": {"scale": 2}}


def test_a_zoom_that_is_dropped_on_the_picture_takes_the_layers_below_along(studio):
    mark = {"type": "color", "color": "red", "size": ["10%", "10%"], "position": ["20%", "20%"]}
    studio.open_layers(video("blue.mp4"), mark)
    studio.click("Elements", "tab")
    studio.user.drag(studio.user.find("Zoom in"), studio.user.on_picture(0.5, 0.5))
    studio.user.drag(studio.user.find("Target"), studio.user.on_picture(0.1, 0.1))
    studio.shows(0.35, 0.35, RED)
    studio.go_to(0)
    studio.shows(0.35, 0.35, BLUE)


def test_delete_in_a_curve_takes_its_point_and_never_the_layer(studio):
    studio.open_layers(video("blue.mp4", effects=[{"type": "curves", "red": [[0.8, 0.5]]}]))
    studio.select(0)
    studio.page.mouse.click(*studio.place(studio.page.get_by_role("group", name="Red", exact=True), 0.3, 0.3))
    expect(studio.page.get_by_label("Red point 1")).to_be_focused()
    for key in ["Backspace", "Delete"]:
        studio.user.press(key)
    assert studio.saved_layers()[0]["effects"] == [{"type": "curves", "red": [[0.8, 0.5]]}]


def test_a_key_from_the_list_of_effects_goes_before_a_look(studio):
    noir = {"type": "look", "name": "noir"}
    studio.open_layers(video("blue.mp4"), video("green.mp4", effects=[noir]))
    studio.select(1)
    studio.click("Effects", role="tab")
    studio.click("Add chroma key")
    studio.shows(0.1, 0.5, BLUE)
    assert studio.saved_layers()[1]["effects"] == [{"type": "chromaKey"}, noir]
