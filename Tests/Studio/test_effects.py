"""Looks, effects and keying."""

import json
import subprocess

from driver import BIPACK, BLUE, GREEN, YELLOW, is_near, video
from playwright.sync_api import expect


def printed(*words):
    return json.loads(subprocess.run([BIPACK, *words], check=True, capture_output=True).stdout)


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
        expect(studio.page.locator("details.effect .row")).to_have_count(len(effect["parameters"]))
        assert studio.saved_layers()[0]["effects"][0]["type"] == effect["name"]
        studio.page.locator("details.effect summary button").click()
        expect(studio.page.locator("details.effect")).to_have_count(0)


def test_a_control_redraws_at_once_and_a_bad_value_changes_nothing(studio):
    studio.open_layers(video("blue.mp4", effects=[{"type": "colorAdjust"}]))
    studio.enter("Brightness", 0.2)
    studio.shows(0.5, 0.5, [value + 51 for value in BLUE])
    studio.enter("Brightness", "bright")
    expect(studio.page.locator(".toast.error")).to_contain_text("layers[0].effects[0].brightness")
    assert studio.saved_layers()[0]["effects"] == [{"type": "colorAdjust", "brightness": 0.2}]


def test_one_click_keys_a_clip_and_its_matte_can_be_viewed(studio):
    studio.open_layers(video("blue.mp4"), video("green.mp4"))
    studio.shows(0.1, 0.1, GREEN)
    studio.select(1)
    studio.click("Key the screen")
    studio.shows(0.1, 0.1, BLUE)
    studio.shows(0.5, 0.5, (208, 48, 32))
    assert studio.saved_layers()[1]["effects"] == [{"type": "chromaKey"}]
    studio.click("Matte", inside="details.effect")
    studio.shows(0.1, 0.1, (0, 0, 0))
    studio.shows(0.5, 0.5, (255, 255, 255))


def test_the_screen_colour_is_picked_from_the_picture_before_the_key(studio):
    studio.open_layers(video("blue.mp4"), video("yellow.mp4", effects=[{"type": "chromaKey", "color": "#ff00ff"}]))
    studio.select(1)
    studio.click("Pick from the picture")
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


def test_the_layer_controls_take_their_keys_and_defaults_from_the_format(studio):
    studio.open()
    shown = studio.page.evaluate(
        """import("./inspector/fields.js").then((fields) => Object.fromEntries(
            ["video", "image", "audio", "color", "text", "adjustment"].map((type) => [type, [
                ...fields.contentSections(type), { parameters: fields.matteParameters(type) },
                ...fields.generalSections({ type }, ["video", "audio"].includes(type)),
            ].flatMap(({ parameters }) => parameters)]).concat([["project", fields.projectParameters()]])
        ))"""
    )
    defaults = {kind: {field["name"]: field["default"] for field in fields} for kind, fields in shown.items()}
    time = {"start": 0, "duration": "auto", "fadeIn": 0, "fadeOut": 0}
    clip = {"volume": 1, "duck": 1, "audioTrack": "auto", "speed": 1, "reverse": False, "loop": False}
    clip |= {"pan": 0, "loudness": "auto", "audioEffects": None}
    matte = {"matte.src": None, "matte.channel": "luma", "matte.invert": False, "matte.premultiplied": False}
    picture = matte | {"position": "center", "scale": 1, "rotation": 0, "opacity": 1, "blendMode": "normal"}
    picture |= {"motionBlur": 0, "lightWrap": False}
    framing = {"fit": "contain", "backdrop": "none", "zoom": 1, "cornerRadius": 0}
    framing |= {f"crop.{side}": "0%" for side in ["left", "top", "right", "bottom"]}
    text = {"text": None, "font": "sans-serif", "fontSize": "5%", "weight": 400, "color": "#ffffff", "align": "center"}
    text |= {"stroke.width": "auto", "background": "transparent", "padding": 0}
    assert defaults == {
        "video": time | clip | picture | framing,
        "image": time | picture | framing,
        "audio": time | clip,
        "color": time | picture | {"color": None},
        "text": time | picture | text,
        "adjustment": time | {"opacity": 1, "matte.channel": "alpha", "matte.invert": False},
        "project": {"fps": "auto", "duration": "auto", "background": "#000000", "colorSpace": "sdr", "motionBlur": 0},
    }
    schema = json.dumps(printed("schema"))
    for field in shown["video"] + shown["text"]:
        if field["type"] == "choice" and field["name"] != "weight":
            assert json.dumps(field["choices"]) in schema


def test_curves_sound_effects_and_the_colour_space_are_set_in_the_inspector(studio):
    studio.open_layers(video("count.mp4"), video("blue.mp4", effects=[{"type": "curves"}]))
    studio.select(1)
    studio.enter("Red", "[[0, 1]]")
    studio.shows(0.5, 0.5, [255, *BLUE[1:]])
    studio.select(0)
    studio.enter("Effects", '[{"type": "denoise"}]')
    assert studio.saved_layers()[0]["audioEffects"] == [{"type": "denoise"}]
    studio.press("Escape")
    studio.page.get_by_label("Colour", exact=True).select_option("hlg")
    # Reference white is tone-mapped to 210.
    studio.until(lambda: studio.pixel(0.5, 0.5)[0], lambda red: abs(red - 210) < 6)


def test_a_repeated_text_of_spans_is_one_layer_that_keeps_its_variables(studio):
    spans = ["A ", {"text": "{{item}}", "color": "red"}]
    studio.open_layers(video("blue.mp4"), {"type": "text", "each": ["b", "c"], "text": spans})
    expect(studio.track(1)).to_contain_text("A {{item}}")
    studio.select(1)
    expect(studio.page.get_by_label("Text spans")).to_have_value(json.dumps(spans, separators=(",", ":")))
    studio.enter("Text spans", '"plain"')
    studio.enter("Text", "{{index}}. {{item}}")
    studio.until(studio.saved_layers, lambda layers: layers[1]["text"] == "{{index}}. {{item}}")
