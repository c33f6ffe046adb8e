"""Timelines that Bipack has written, as OpenTimelineIO's own library sees and changes them."""

import json
from pathlib import Path

import opentimelineio as otio
import pytest


def video(**keys):
    return {"type": "video", "src": "a.mp4", **keys}


CUTS = {
    "type": "sequence",
    "start": 0.1,
    "layers": [
        video(sourceStart=1, duration=0.5),
        video(sourceStart=4, duration=0.5, speed=2, transition={"type": "dissolve", "duration": 0.2}),
        video(sourceStart=2, duration=0.2, enabled=False),
        video(sourceEnd=3, duration=0.2, reverse=True, start=0.3),
        {"type": "group", "duration": 0.2, "layers": [video(sourceStart=5), video(start=0.1, speed=0, duration=1)]},
    ],
}
RICH = {
    "fps": 30,
    "chapters": [{"title": "Two", "start": "clip.end"}],
    "layers": [
        video(id="clip", duration=1, opacity={"from": 1, "to": 0.5}, matte={"layer": "word"}, volume=0.5),
        {"type": "text", "id": "word", "text": "{{{{WW", "fontSize": 30, "end": "clip.end"},
        {"type": "audio", "src": "a.mp4", "loop": True, "sourceEnd": 0.3, "duck": {"gain": 0.2, "under": ["clip"]}},
        {"type": "color", "color": "gray", "start": 1, "duration": 0.2},
    ],
}


def converted(work, project, name="cut.otio"):
    Path("film.json").write_text(json.dumps(project))
    work.bipack("convert", "film.json", "-o", name)
    return otio.adapters.read_from_file(name)


def test_other_programs_see_the_same_cut_without_the_metadata(work):
    timeline = converted(work, {"layers": [CUTS]})
    assert work.messages == []
    assert [len(timeline.video_tracks()), len(timeline.audio_tracks())] == [1, 1]
    assert timeline.duration().to_frames() == 48
    assert [clip.enabled for clip in timeline.video_tracks()[0].find_clips()].count(False) == 1
    for item in [timeline, *timeline.find_children()]:
        item.metadata.clear()
    otio.adapters.write_to_file(timeline, "bare.otio")
    assert work.levels("bare.otio") == work.levels("film.json")
    assert work.sound("bare.otio") == work.sound("film.json")


def test_a_project_comes_back_as_it_was_written_through_the_library(work):
    timeline = converted(work, RICH)
    kinds = ["key opacity", "key matte", "text layer", "key volume", "key loop", "key duck"]
    assert sorted(kind for kind in kinds for message in work.messages if kind in message) == sorted(kinds)
    assert [marker.marked_range.start_time.to_frames() for marker in timeline.tracks.markers] == [30]
    otio.adapters.write_to_file(timeline, "again.otio")
    assert work.project("again.otio") == RICH
    assert work.messages == []


def test_a_change_by_another_program_counts_and_the_layers_keep_their_keys(work):
    timeline = converted(work, RICH)
    timeline.tracks.markers[0].name = "Renamed"
    otio.adapters.write_to_file(timeline, "changed.otio")
    assert work.project("changed.otio")["chapters"] == [{"title": "Renamed", "start": 1}]
    assert "has been changed" in work.messages[0]
    assert work.levels("changed.otio") == work.levels("film.json")
    assert work.sound("changed.otio") == work.sound("film.json")

    del timeline.tracks[1]
    otio.adapters.write_to_file(timeline, "changed.otio")
    assert work.numbers("changed.otio")[:3] == [0, 1, 2]
    assert "a matte whose layer is gone" in work.messages[1]


PLAYS = [
    {"sourceStart": 1, "sourceEnd": 1.2},
    {"sourceEnd": 0.2, "reverse": True},
    {"sourceStart": 1, "sourceEnd": 1.2, "loop": True},
    {"sourceStart": 1, "speed": {"from": 1, "to": 3}},
]


def frames(start, count):
    return otio.opentime.TimeRange(otio.opentime.RationalTime(start, 30), otio.opentime.RationalTime(count, 30))


@pytest.mark.parametrize("keys", [*PLAYS, {"fadeIn": 0.2, "fadeOut": 0.2}])
def test_a_clip_that_another_program_has_only_cut_in_two_plays_as_it_did(work, keys):
    timeline = converted(work, {"layers": [video(duration=0.5, volume=0, **keys)]})
    assert len(work.messages) >= 1
    track = timeline.tracks[0]
    start = track[0].source_range.start_time.value
    track.append(track[0].deepcopy())
    track[0].source_range, track[1].source_range = frames(start, 7), frames(start + 7, 8)
    otio.adapters.write_to_file(timeline, "halves.otio")
    assert work.levels("halves.otio") == work.levels("film.json")


@pytest.mark.parametrize("keys", PLAYS)
def test_a_start_that_another_program_has_moved_counts(work, keys):
    timeline = converted(work, {"layers": [video(duration=0.5, **keys)]})
    timeline.tracks[0][0].source_range = frames(90, 15)
    otio.adapters.write_to_file(timeline, "moved.otio")
    assert work.numbers("moved.otio")[0] == 90
    assert any("is now a plain clip" in message for message in work.messages)


def test_a_colour_and_a_transition_that_another_program_has_changed_count(work):
    colours = [{"color": "white"}, {"color": "gray", "transition": {"type": "iris"}}]
    sequence = {"type": "sequence", "defaults": {"type": "color", "duration": 1}, "layers": colours}
    timeline = converted(work, {"layers": [sequence]})
    timeline.tracks[0][0].media_reference.parameters["color"] = "black"
    timeline.tracks[0][1].transition_type = "SMPTE_Dissolve"
    otio.adapters.write_to_file(timeline, "changed.otio")
    first, second = work.project("changed.otio")["layers"][0]["layers"]
    assert (first["color"], second["transition"]["type"]) == ("black", "dissolve")


def test_files_are_found_from_another_folder(work):
    Path("out").mkdir()
    converted(work, {"layers": [video(duration=0.1)]}, "out/cut.otio")
    assert work.numbers("out/cut.otio") == [0, 1, 2]
    work.bipack("convert", "out/cut.otio", "-o", "out/back.json")
    Path("a.mp4").rename("out/a.mp4")
    assert work.numbers("out/cut.otio") == [0, 1, 2]


def test_a_files_timecode_starts_its_available_range(work):
    work.clip("card.mov", "30000/1001", "-timecode 01:00:00;00")
    clip = converted(work, {"layers": [video(src="card.mov", sourceStart="5f")]}).find_clips()[0]
    assert clip.available_range().start_time.value == pytest.approx(107_892)
    assert clip.source_range.start_time.value == pytest.approx(107_897)


def test_media_is_needed_only_for_a_length(work):
    assert converted(work, {"layers": [video(src="gone.mp4", duration=1)]}).duration().to_seconds() == 1
    assert "gone.mp4" in work.messages[0]
    Path("film.json").write_text(json.dumps({"layers": [video(src="gone.mp4")]}))
    work.bipack("convert", "film.json", "-o", "other.otio", status=2)
    assert "gone.mp4: no such file" in work.messages[0]


def test_a_layer_that_is_not_enabled_may_start_after_the_end(work):
    late = video(enabled=False, start=10, duration=2)
    assert converted(work, {"duration": 5, "layers": [video(), late]}).duration().to_frames() == 150
