"""Each test gets a folder of small media, a studio that serves it, and a page in Chromium."""

import shutil

import pytest
from driver import Studio, ffmpeg
from playwright.sync_api import sync_playwright

H264 = "-pix_fmt yuv420p -crf 10 -g 30 -preset veryfast -sc_threshold 0"


@pytest.fixture(scope="session")
def media(tmp_path_factory):
    folder = tmp_path_factory.mktemp("media")

    def clip(name, source, more=""):
        ffmpeg(folder, f"-f lavfi -i {source} {more} {H264} {name}")

    def plain(color, size="320x180"):
        return f"color={color}:s={size}:r=30:d=3,format=rgb24"

    # Eight bars spell each frame's number, and the sound is a beep in the second second.
    bit = "255*mod(floor(N/pow(2,floor(X/40))),2)"
    beep = "-f lavfi -i aevalsrc='0.5*sin(2*PI*440*t)*between(t,1,2)':s=48000:d=3"
    clip("count.mp4", f"{plain('black')},geq=r='{bit}':g='{bit}':b='{bit}'", beep)
    clip("blue.mp4", plain("0x2040c0"))
    clip("green.mp4", plain("0x20c040") + ",drawbox=120:50:80:80:0xd03020:fill")
    clip("yellow.mp4", plain("0xe0d020") + ",drawbox=120:50:80:80:0x202020:fill")
    clip("matte.mp4", plain("black") + ",drawbox=0:0:160:180:white:fill")
    # As phones store it: on its side, with a mark that says so.
    clip("side.mp4", plain("blue") + ",drawbox=0:0:160:180:red:fill")
    stored = (folder / "side.mp4").read_bytes()
    matrix = stored.index(b"tkhd") + 44
    turned = b"".join(value.to_bytes(4, "big", signed=True) for value in (0, 65536, 0, -65536, 0))
    (folder / "portrait.mp4").write_bytes(stored[:matrix] + turned + stored[matrix + len(turned) :])
    (folder / "side.mp4").unlink()
    ffmpeg(folder, f"-f lavfi -i {plain('red', '60x20')} -frames:v 1 sticker.png")
    ffmpeg(folder, "-f lavfi -i color=s=40x40:r=2:d=1,format=rgb24,geq=r=255:g=255*N:b=0 blink.gif")
    ffmpeg(folder, "-f lavfi -i sine=330:d=2 music.wav")
    ffmpeg(folder, "-f lavfi -i sine=220:d=10 song.wav")
    ffmpeg(folder, f"-f lavfi -i {plain('0xc878f0', '640x360')} -frames:v 1 photo.png")
    stripes = "255*mod(floor(X/4),2)"
    clip("screen.mp4", f"{plain('black')},geq=r='{stripes}':g='{stripes}':b='{stripes}',drawbox=250:20:30:24:red:fill")
    (folder / "invert.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    (folder / "dim.glsl").write_text("uniform float k; // = 0.5\nvec4 effect(vec2 uv) { return k * getColor(uv); }")
    return folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def studio(media, browser, tmp_path):
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(20_000)
    studio = Studio(shutil.copytree(media, tmp_path / "work"), context.new_page())
    yield studio
    context.close()
    studio.stop()
    assert studio.page_errors == []
