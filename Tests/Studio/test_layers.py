"""Adding layers, and their handles on the picture."""

import pytest
from driver import BLUE, GREEN, RED, video
from playwright.sync_api import expect

STICKER = {"type": "image", "src": "sticker.png"}
KEYED = video("green.mp4", effects=[{"type": "chromaKey"}])


def shares(lengths):
    assert all(length.endswith("%") for length in lengths)
    return [float(length[:-1]) for length in lengths]


def test_each_kind_of_layer_is_laid_over_the_film_at_the_playhead(studio):
    studio.open("blue.mp4")
    studio.go_to(30)
    studio.user.click("Lay sticker.png over the film")
    studio.shows(0.5, 0.5, RED)
    for name in ["Add music.wav at the playhead", "Lay green.mp4 over the film", "Lay blink.gif over the film"]:
        studio.user.click(name)
    studio.go_to(50)
    studio.shows(0.5, 0.5, (255, 255, 0))
    studio.click("Elements", role="tab")
    studio.click("Title")
    expect(studio.field("Text")).to_be_focused()
    studio.page.keyboard.type("█ {{<b>")
    layers = studio.saved_layers()[1:]
    assert [(layer["type"], layer["start"]) for layer in layers] == [
        *[(kind, 1) for kind in ["image", "audio", "video", "image"]],
        ("text", "5/3"),
    ]
    assert layers[-1]["text"] == "█ {{{{<b>"
    expect(studio.clip(5)).to_have_text("█ {{<b>")


def test_what_is_added_from_the_last_frame_comes_after_it(studio):
    studio.open("count.mp4")
    studio.press("End")
    studio.user.click("Lay count.mp4 over the film")
    assert studio.numbers() == [*range(90), *range(90)]


@pytest.mark.parametrize("how", ["Fill", "Cover"])
def test_a_photograph_is_made_to_fill_the_canvas(studio, how):
    studio.open("portrait.mp4")
    studio.user.click("Lay photo.png over the film")
    studio.shows(0.5, 0.05, RED)
    if how == "Fill":
        studio.click("Fill")
    else:
        studio.user.click("Framing")
        studio.page.get_by_label("Fit", exact=True).select_option(label="Cover")
    for corner in [0.02, 0.98]:
        studio.shows(corner, corner, (200, 120, 240))


def test_a_click_goes_through_what_is_keyed_out(studio):
    studio.open_layers(video("blue.mp4"), KEYED)
    for x, name in [(0.1, "blue.mp4"), (0.5, "green.mp4"), (0.1, "blue.mp4")]:
        studio.page.mouse.click(*studio.place("#picture", x, 0.5))
        expect(studio.page.locator("#inspector h2 span")).to_have_text(name)


def test_a_crop_is_dragged_on_the_whole_source(studio):
    studio.open_layers(video("blue.mp4"), video("green.mp4"))
    studio.select(1)
    studio.click("Crop")
    studio.user.drag(studio.user.find("Crop left"), studio.place("#picture", 0.5, 0.5))
    studio.shows(0.1, 0.5, GREEN)
    studio.page.get_by_label("Crop top", exact=True).press("Shift+ArrowDown")
    studio.click("Place")
    studio.shows(0.1, 0.5, BLUE)
    crop = studio.saved_layers()[1]["crop"]
    assert shares([crop["left"], crop["top"]]) == pytest.approx([50, 5.56], abs=0.2)


def test_a_mask_gets_points_and_loses_them(studio):
    studio.open_layers(video("blue.mp4"), video("green.mp4", flip="horizontal"))
    studio.select(1)
    studio.click("Mask", inside="#viewer-bar")
    studio.user.click("Polygon")
    studio.user.drag(studio.user.find("Add a point after point 2"), studio.place("#picture", 0.05, 0.5))
    studio.shows(0.15, 0.5, GREEN)
    studio.shows(0.85, 0.5, BLUE)
    assert shares(studio.saved_layers()[1]["mask"]["points"][2]) == pytest.approx([95, 50], abs=0.3)
    studio.user.click("Point 3", count=2)
    studio.shows(0.15, 0.5, BLUE)


def test_a_holdout_keeps_the_screen_inside_it(studio):
    studio.open_layers(video("blue.mp4"), KEYED)
    studio.select(1)
    studio.click("Holdout", inside="#viewer-bar")
    studio.user.click("Ellipse")
    studio.user.drag(studio.user.find("Centre"), studio.place("#picture", 0.2, 0.5))
    studio.shows(0.1, 0.5, GREEN)
    studio.shows(0.66, 0.5, BLUE)


def test_a_corner_is_dragged_into_perspective(studio):
    studio.open_layers(video("blue.mp4"), video("green.mp4"))
    studio.select(1)
    studio.click("Corners")
    studio.user.drag(studio.user.find("Top right corner"), studio.place("#picture", 0.8, 0.4))
    studio.shows(0.9, 0.2, BLUE)
    corners = studio.saved_layers()[1]["corners"]
    assert shares(corners["topRight"] + corners["bottomLeft"]) == pytest.approx([80, 40, 0, 100], abs=0.3)


def test_a_sticker_is_moved_scaled_and_turned_on_the_picture(studio):
    studio.open_layers(video("blue.mp4"), STICKER)
    middle = studio.place("#picture", 0.25, 0.5)
    studio.drag(studio.place("#picture"), middle)
    studio.shows(0.25, 0.5, RED)
    studio.shows(0.5, 0.5, BLUE)

    corner = studio.page.get_by_label("Scale bottom right")
    x, y = studio.until(lambda: studio.place(corner), lambda at: at[0] < studio.place("#picture", 0.345)[0])
    studio.drag((x, y), (2 * x - middle[0], 2 * y - middle[1]))
    studio.shows(0.43, 0.5, RED)

    studio.drag(studio.place(studio.page.get_by_label("Rotate")), (middle[0] + 200, middle[1]))
    studio.shows(0.25, 0.8, RED)
    studio.shows(0.4, 0.5, BLUE)
    layer = studio.saved_layers()[1]
    assert [*shares(layer["position"]), layer["scale"], layer["rotation"]] == pytest.approx([25, 50, 2, 90], abs=0.2)


def test_a_shape_is_added_and_given_a_fill(studio):
    studio.open("blue.mp4")
    studio.click("Elements", role="tab")
    studio.click("Rectangle")
    studio.shows(0.5, 0.5, (255, 255, 255))
    fill = studio.page.get_by_role("textbox", name="Fill", exact=True)
    fill.fill("red")
    fill.press("Enter")
    studio.shows(0.5, 0.5, RED)
    studio.user.drag(studio.user.find("Size bottom right"), studio.place("#picture", 0.95, 0.75))
    shape = studio.saved_layers()[1]
    assert shape["fill"] == "red"
    assert shares(shape["size"] + shape["position"]) == pytest.approx([60, 40, 65, 55], abs=0.3)
