"""Timelines that OpenTimelineIO's own library and adapters have written."""

import json
import subprocess
import sys
from pathlib import Path

import opentimelineio as otio
import pytest
from opentimelineio import schema
from opentimelineio.opentime import RationalTime, TimeRange


def span(start, count, rate=30):
    return TimeRange(RationalTime(start, rate), RationalTime(count, rate))


def cut(start, count, url="a.mp4", rate=30, origin=0, **more):
    reference = schema.ExternalReference(url, span(origin, 190, rate))
    return schema.Clip("cut", reference, span(origin + start, count, rate), **more)


def gap(count):
    return schema.Gap(source_range=span(0, count))


def dissolve(before, after, kind="SMPTE_Dissolve"):
    return schema.Transition("mix", kind, RationalTime(before, 30), RationalTime(after, 30))


def audio(*items):
    return schema.Track(children=list(items), kind="Audio")


def test_later_tracks_lie_on_top_and_a_disabled_item_keeps_its_time(work):
    off = cut(150, 2)
    off.enabled = False
    hidden = schema.Track(children=[cut(170, 9)])
    hidden.enabled = False
    timeline = work.write([cut(10, 9)], [gap(2), cut(50, 2), off, cut(70, 1)], hidden)
    assert work.numbers(timeline) == [10, 11, 50, 51, 14, 15, 70, 17, 18]
    assert work.messages == []


def test_nested_stacks_and_tracks_are_cut_to_their_ranges(work):
    inner = [schema.Track(children=[cut(10, 10)]), schema.Track(children=[gap(4), cut(90, 1)])]
    stack = schema.Stack(children=inner, source_range=span(3, 3))
    track = schema.Track(children=[cut(30, 2), cut(60, 9)], source_range=span(1, 3))
    assert work.numbers(work.write([stack, track, cut(5, 1)])) == [13, 90, 15, 31, 60, 61, 5]


@pytest.mark.parametrize("rate", [30000 / 1001, 29.97])
def test_doubles_at_an_ntsc_rate_are_exact_frames(work, rate):
    work.clip("ntsc.mp4", "30000/1001")
    clips = [cut(3 * number + 1e-9, 1, "ntsc.mp4", rate, origin=2_589_408) for number in range(60)]
    timeline = work.write(clips, rate=rate)
    assert work.numbers(timeline) == list(range(0, 180, 3))
    assert work.project(timeline)["fps"] == "30000/1001"


@pytest.mark.parametrize(
    "effect,start,frames",
    [
        (schema.LinearTimeWarp(time_scalar=0.5), 10, [10, 10, 11, 11]),
        (schema.LinearTimeWarp(time_scalar=-1), 10, [10, 9, 8, 7]),
        (schema.LinearTimeWarp(time_scalar=-1), 0, [3, 2, 1, 0]),
        (schema.FreezeFrame(), 10, [10] * 4),
    ],
)
def test_a_time_warp_keeps_its_length(work, effect, start, frames):
    assert work.numbers(work.write([cut(start, 4, effects=[effect.deepcopy()]), cut(99, 1)])) == [*frames, 99]


def test_a_transition_leaves_the_frames_of_a_reversed_clip_as_they_are(work):
    backwards = cut(5, 6, effects=[schema.LinearTimeWarp(time_scalar=-1)])
    assert work.numbers(work.write([backwards, dissolve(0, 6), cut(99, 8)]))[:6] == [5, 4, 3, 2, 1, 0]
    assert work.messages == []


def test_a_transition_plays_handles_and_one_beside_a_gap_is_a_fade(work):
    items = [dissolve(0, 2), cut(10, 6), dissolve(1, 3), cut(100, 6), dissolve(2, 2), gap(4)]
    first, second = work.project(work.write(items))["layers"][0]["layers"]
    assert (first["duration"], first["fadeIn"]) == (0.3, "1/15")
    assert (second["sourceStart"], second["transition"]["duration"], second["fadeOut"]) == (3.3, "2/15", "2/15")
    numbers = work.numbers("cut.otio")
    assert len(numbers) == 16 and numbers[2:6] == [12, 13, 14, 15] and numbers[9:11] == [103, 104]


def test_a_transition_without_handles_is_shortened_with_a_warning(work):
    assert work.numbers(work.write([cut(10, 6), dissolve(3, 3), cut(0, 6)]))[9:] == [3, 4, 5]
    assert "too little to spare" in work.messages[0]


def test_sound_comes_from_audio_tracks_alone_and_a_stereo_pair_plays_once(work):
    own = max(work.sound("a.mp4"))
    assert max(work.sound(work.write([cut(0, 30)]))) == 0
    assert max(work.sound(work.write([cut(0, 30)], audio(cut(0, 30)), audio(cut(0, 30))))) == pytest.approx(own, 0.05)
    assert len(work.messages) == 1


def test_markers_become_chapters(work):
    clip = cut(10, 30, origin=900, markers=[schema.Marker("In a clip", span(925, 0)), schema.Marker("Cut off")])
    timeline = otio.adapters.read_from_file(work.write([gap(15), clip]))
    timeline.tracks.markers.append(schema.Marker("Opening", span(0, 1)))
    otio.adapters.write_to_file(timeline, "cut.otio")
    assert work.project("cut.otio")["chapters"] == [
        {"title": "Opening", "start": 0},
        {"title": "In a clip", "start": 1},
    ]


def test_both_versions_of_the_clip_schema_and_the_active_reference(work):
    clip = cut(10, 2)
    references = {"proxy": schema.ExternalReference("gone.mp4"), "full": clip.media_reference}
    clip.set_media_references(references, "full")
    timeline = otio.adapters.read_from_file(work.write([clip]))
    timeline.metadata["odd"] = [float("nan"), float("-inf")]
    otio.adapters.write_to_file(timeline, "new.otio")
    otio.adapters.write_to_file(timeline, "old.otio", target_schema_versions={"Clip": 1})
    assert "Clip.1" in Path("old.otio").read_text()
    assert work.numbers("old.otio") == work.numbers("new.otio") == [10, 11]


@pytest.mark.parametrize(
    "url",
    [
        "{here}/media/é%20%231.mp4",
        "file://{here}/media/%C3%A9%20%231.mp4",
        "file://localhost{here}/media/é #1.mp4",
        "media/é #1.mp4",
        "file://localhost/D%3a/film/%C3%A9%20%231.mp4",
        "D:\\film\\é #1.mp4",
        "https://example.invalid/%C3%A9%20%231.mp4?key=1",
    ],
)
def test_a_file_is_found_at_its_url_or_beside_the_timeline(work, url):
    name = "media/é #1.mp4" if "media/" in url else "é #1.mp4"
    work.clip(name)
    assert work.project(work.write([cut(0, 1, url.format(here=Path.cwd()))]))["layers"][0]["src"] == name
    assert work.messages == []


def test_files_of_one_name_are_told_apart_by_their_folders_or_warned_of(work):
    timeline = work.write([cut(0, 1, f"file:///Volumes/{card}/a.mp4") for card in ["A", "B"]])
    work.project(timeline)
    assert len(work.messages) == 1 and "have one name" in work.messages[0]
    work.clip("B/a.mp4")
    assert [layer["src"] for layer in work.project(timeline)["layers"][0]["layers"]] == ["a.mp4", "B/a.mp4"]
    assert work.messages == []
    work.clip("cut", options="-f mp4")
    work.project(timeline)
    assert "the name of one file and the URL of another" in work.messages[0]


def test_what_is_lost_is_one_warning_for_each_kind(work):
    blurred = [cut(0, 1, effects=[schema.Effect(effect_name="Blur")]) for _ in range(3)]
    nameless = [schema.Clip("slate", source_range=span(0, 2)) for _ in range(2)]
    elsewhere = [cut(0, 1, "file:///Volumes/card/gone.mov"), cut(0, 1, "https://example.invalid/far.mp4")]
    project = work.project(work.write(blurred + nameless + elsewhere))
    assert [layer["src"] for layer in project["layers"][0]["layers"][3:]] == [
        "gone.mov",
        "https://example.invalid/far.mp4",
    ]
    assert project["layers"][0]["layers"][3]["start"] == "2/15"
    wanted = ['"Blur" is left out ("cut" and 2 more)', 'is a gap ("slate" and 1 more)', "gone.mov", "is not fetched"]
    assert len(work.messages) == 4 and all(map(str.__contains__, work.messages, wanted))


def test_the_root_holds(work):
    Path("inside").mkdir()
    timeline = work.write([cut(0, 2, Path("a.mp4").resolve().as_uri())], name="inside/cut.otio")
    work.bipack("render", timeline, "-o", "out.mp4", "--root", "inside", status=2)
    assert "outside the root" in work.messages[-1]


def test_numbered_pictures_count_from_their_start_frame(work):
    subprocess.run("ffmpeg -nostdin -v error -i a.mp4 -frames:v 9 -start_number 998 s.%04d.png".split(), check=True)
    run = schema.ImageSequenceReference(
        Path.cwd().as_uri(), "s.", ".png", 1001, 1, 30, 4, available_range=span(1001, 6)
    )
    assert work.numbers(work.write([schema.Clip("run", run, span(1002, 3))])) == [4, 5, 6]


def otioconvert(words):
    subprocess.run([Path(sys.executable).with_name("otioconvert"), *words.split()], check=True)


def test_an_edl_counts_in_the_timecode_of_its_files(work):
    work.clip("card.mov", "24", "-timecode 10:00:00:00")
    Path("cut.edl").write_text(
        "TITLE: cut\n"
        "001  AX V C 10:00:01:00 10:00:01:03 01:00:00:00 01:00:00:03\n* FROM CLIP NAME: card.mov\n"
        "002  AX V C 10:00:02:00 10:00:02:02 01:00:00:04 01:00:00:06\n* FROM CLIP NAME: card.mov\n"
    )
    otioconvert("-i cut.edl -a rate=24 -o cut.otio")
    assert work.numbers("cut.otio") == [24, 25, 26, 0, 48, 49]


def test_final_cut_xml_through_its_adapter(work):
    url = Path("a.mp4").resolve().as_uri()
    written = work.write([cut(10, 3, url), gap(1), cut(50, 2, url)])
    otio.adapters.write_to_file(otio.adapters.read_from_file(written), "cut.xml")
    work.bipack("check", "cut.xml", status=2)
    assert "otioconvert" in work.messages[0]
    otioconvert("-i cut.xml -o again.otio")
    assert work.numbers("again.otio") == [10, 11, 12, 0, 50, 51]


@pytest.mark.parametrize(
    "old,new,named",
    [
        ('"rate": 30.0', '"rate": 0', "is not a time"),
        ('"value": 2.0', '"value": -2', "below 0"),
        ('"value": 2.0', '"value": 1e300', "is not a time"),
        ('"value": 2.0', '"value": 9e6', "24 hours"),
        ("Clip.2", "Clip.3", "newer"),
        ("Timeline.1", "Marker.2", "no timeline"),
    ],
)
def test_a_broken_timeline_is_refused_with_its_cause(work, old, new, named):
    text = json.dumps(json.loads(Path(work.write([cut(0, 2)])).read_text()))
    Path("cut.otio").write_text(text.replace(old, new))
    work.bipack("convert", "cut.otio", "-o", "out.json", status=2)
    assert named in work.messages[0] and not Path("out.json").exists()
