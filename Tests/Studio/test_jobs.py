"""Four whole jobs, from an empty project to an export that FFmpeg reads back, in Chromium and in Firefox."""

import json
import re
from array import array

import pytest
from browsers import HEIGHT, WIDTH, Chromium, Firefox
from driver import BLUE, RED, ffmpeg, is_near
from user import User

PRESENTER, PHOTO = (208, 48, 32), (200, 120, 240)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    browser = Firefox(tmp_path_factory.mktemp("firefox"))
    yield browser
    browser.close()


@pytest.fixture(params=["chromium", "firefox"])
def user(request, studio):
    studio.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    browser = Chromium(studio.page) if request.param == "chromium" else request.getfixturevalue("firefox")
    browser.visit(studio.start().address)
    return User(browser)


class Film:
    """The export, at a small size."""

    def __init__(self, folder, width=160, height=90):
        self.folder, self.width, self.height = folder, width, height
        self.name = "exports/project.mp4"
        self.bytes = ffmpeg(folder, f"-i {self.name} -vf scale={width}:{height}:flags=area,format=rgb24 -f rawvideo -")
        self.count = len(self.bytes) // (3 * width * height)

    def pixel(self, frame, x, y):
        start = 3 * ((frame * self.height + int(y * self.height)) * self.width + int(x * self.width))
        return tuple(self.bytes[start : start + 3])

    def area(self, frame, left, top, right, bottom):
        columns = range(int(left * self.width), int(right * self.width))
        rows = range(int(top * self.height), int(bottom * self.height))
        return [self.pixel(frame, (x + 0.5) / self.width, (y + 0.5) / self.height) for y in rows for x in columns]

    def number(self, frame):
        return sum(1 << bit for bit in range(8) if self.pixel(frame, (bit + 0.5) / 8, 0.5)[1] > 127)

    def peak(self, start, end):
        samples = array("h", ffmpeg(self.folder, f"-i {self.name} -ac 1 -ar 8000 -f s16le -"))
        return max(map(abs, samples[int(8000 * start) : int(8000 * end)])) / 32768

    def size(self):
        header = ffmpeg(self.folder, f"-i {self.name} -frames:v 1 -f yuv4mpegpipe -")[:40].decode("latin-1")
        return tuple(map(int, re.search(r"W(\d+) H(\d+)", header).groups()))


def test_a_rough_cut(user, studio):
    user.click("Add count.mp4 to the main track")
    user.click("blue.mp4")
    user.go_to(0.5, "#source-picture")
    user.press("i", "Shift+ArrowRight", "ArrowLeft", "o")
    user.click("Add to main track")
    user.drag(user.find("yellow.mp4"), user.find(None, ".track.main .lane", 0.98))

    for seconds in [1, 2]:
        user.go_to(seconds)
        user.press("s")
    user.click("count.mp4, 0:01.000 to 0:02.000")
    user.press("Delete")

    user.click("Transitions")
    user.drag(user.find("Dissolve"), user.find("yellow.mp4", "#timeline", x=0.02))
    user.enter("Length", 0.4)

    user.press("Home")
    user.click("Media")
    user.click("Add song.wav at the playhead")
    knob = user.find(None, ".selected .grip.fadeOut")
    user.drag(knob, (user.find("song.wav", ".lane", x=4 / 6)[0], knob[1]))
    report = user.export("As the source")

    film = Film(studio.folder)
    assert film.count == 180
    assert [film.number(frame) for frame in range(60)] == [*range(30), *range(60, 90)]
    assert is_near(film.pixel(60, 0.1, 0.1), BLUE) and is_near(film.pixel(120, 0.1, 0.1), (224, 208, 32))
    reds = [film.pixel(frame, 0.1, 0.1)[0] for frame in range(84, 108)]
    assert 10 <= len([red for red in reds if 40 < red < 216]) <= 11
    assert [film.peak(start, start + 0.05) * 8 for start in [3, 4, 5, 5.8]] == pytest.approx([1, 1, 0.5, 0.1], abs=0.06)
    assert "Copied 120 of 180 frames" in report


def test_a_keyed_presenter_with_a_lower_third(user, studio):
    user.click("Add photo.png to the main track")
    user.enter("Length", 3)
    user.click("Lay green.mp4 over the film")
    user.click("Key the screen")
    user.drag(user.on_picture(0.45, 0.4), user.on_picture(0.7, 0.4))
    user.click("Elements")
    user.click("Lower third")
    user.type("Ada Lovelace")
    user.press("Escape")
    marks = [user.find(f"Keyframe at 0:00.{time}") for time in ["000", "600"]]
    user.drag(marks[1], (2 * marks[1][0] - marks[0][0], marks[1][1]))
    user.find("Keyframe at 0:01.200")
    user.export("Web")

    film = Film(studio.folder)
    assert film.count == 90
    assert is_near(film.pixel(45, 0.75, 0.5), PRESENTER)
    assert all(is_near(film.pixel(45, x, 0.3), PHOTO) for x in [0.02, 0.5, 0.98])
    ends = [max(x for x in range(80) if film.pixel(frame, x / 160, 0.88)[2] < 150) for frame in [12, 21, 45, 70]]
    assert ends[0] < ends[1] < ends[2] == ends[3]


def test_a_vertical_short_with_lit_captions(user, studio):
    spoken = "one two three fore five six".split()
    words = [{"text": word, "start": place / 2, "end": (place + 1) / 2} for place, word in enumerate(spoken)]
    (studio.folder / "count.json").write_text(json.dumps(words))
    user.browser.visit(studio.address)
    user.click("Add count.mp4 to the main track")
    user.press("Escape")
    user.click("9:16")
    user.click("Add count.json as captions")
    user.click(None, ".captions input[type=checkbox]")
    user.click("fore", count=2)
    user.type("four\n")
    for word in ["two", "five"]:
        user.click(word)
        user.press("Delete")
        user.until(lambda: user.text(".transcript"), lambda text, word=word: word not in text)
    assert user.text(".transcript").split() == ["one", "three", "four", "six"]
    user.export("Web")

    film = Film(studio.folder, 108, 192)
    assert film.size() == (1080, 1920)
    assert [film.number(frame) for frame in range(film.count)] == [*range(15), *range(30, 60), *range(75, 90)]

    def lit_place(frame):
        pixels = enumerate(film.area(frame, 0, 0.7, 1, 0.9))
        places = [place % 108 for place, (red, _, blue) in pixels if red > 150 and blue < 80]
        return sum(places) / len(places)

    assert lit_place(7) + 10 < lit_place(22) < lit_place(37) - 10 < lit_place(52) - 20


def test_a_screen_recording_with_an_arrow_a_blur_and_a_zoom(user, studio):
    user.click("Add screen.mp4 to the main track")
    user.go_to(2)
    user.click("Zoom keyframe")
    user.press("End")
    user.enter("Zoom", 2)
    user.click("Pan and zoom", "#viewer-bar")
    user.drag(user.on_picture(0.9, 0.1), user.on_picture(0.3, 0.7))

    user.press("Home")
    user.click("Elements")
    user.click("Arrow")
    user.drag(user.find("Point 1"), user.on_picture(0.2, 0.8))
    user.drag(user.find("Point 2"), user.on_picture(0.8, 0.8))
    user.enter("Outline width", 4)
    user.go_to(1)
    user.press("w", "Home")
    user.click("Blurred region")
    user.drag(user.find("Point 1"), user.on_picture(0.05, 0.1))
    user.drag(user.find("Point 3"), user.on_picture(0.4, 0.5))
    user.enter("Radius", 5)
    user.export("As the source")

    film = Film(studio.folder)

    def contrast(frame, *area):
        greens = [green for _, green, _ in film.area(frame, *area)]
        return max(greens) - min(greens)

    assert film.count == 90
    assert is_near(film.pixel(15, 0.5, 0.8), (255, 59, 48), 30)
    assert not any(is_near(pixel, (255, 59, 48), 60) for pixel in film.area(45, 0, 0.7, 1, 0.9))
    assert contrast(15, 0.08, 0.15, 0.37, 0.45) < 30 and contrast(15, 0.45, 0.15, 0.7, 0.45) > 200
    squares = [sum(is_near(pixel, RED, 40) for pixel in film.area(frame, 0.5, 0, 1, 0.6)) for frame in [30, 60, 89]]
    assert squares[0] == pytest.approx(squares[1], abs=8) and squares[2] == pytest.approx(4 * squares[1], rel=0.15)
