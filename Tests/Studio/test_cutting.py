"""The main track, and what is done to clips on the timeline. Each frame of count.mp4 spells its number."""

import pytest
from driver import BLUE, RED, video
from playwright.sync_api import expect

STICKER = {"type": "image", "src": "sticker.png", "duration": 0.5}


def piece(first, end):
    return video("count.mp4", sourceStart=f"{first}f", sourceEnd=f"{end}f")


@pytest.fixture
def track(studio):
    studio.open_track(piece(0, 20), piece(30, 50), piece(60, 80))
    return studio


def test_a_trim_on_the_main_track_ripples_and_stops_where_the_file_does(track):
    track.drag_by(track.clip(0, 1).locator(".grip.start"), 5)
    track.drag_by(track.clip(0, 0).locator(".grip.end"), -10)
    track.drag_by(track.clip(0, 2).locator(".grip.end"), 22)
    assert track.numbers() == [*range(10), *range(35, 50), *range(60, 90)]


def test_a_cut_is_rolled_and_a_clip_is_slipped(track):
    track.press("n")
    track.drag_by(track.clip(0, 1), 5, x=0.2)
    track.press("y")
    track.drag_by(track.clip(0, 2), -4)
    track.press("Alt+ArrowLeft")
    assert track.numbers() == [*range(25), *range(35, 50), *range(65, 85)]


def test_clips_change_places_leave_the_track_and_come_back(track):
    track.drag_by(track.clip(0, 2), -45)
    assert track.numbers() == [*range(60, 80), *range(20), *range(30, 50)]
    track.drag_by(track.clip(0, 0), 10, down=-24)
    assert track.numbers() == [*range(10), *range(60, 80), *range(40, 50)]
    track.drag_by(track.clip(1), 20, down=50)
    assert track.numbers() == [*range(20), *range(30, 50), *range(60, 80)]


def test_several_clips_are_copied_pasted_and_deleted_in_one_step_each(track):
    track.select(0, 0)
    track.select(0, 2, modifiers=["Control"])
    track.press("Control+c", "End", "Control+v")
    assert track.numbers() == [*range(20), *range(30, 50), *range(60, 80), *range(20), *range(60, 80)]
    track.select(0, 1)
    track.select(0, 3, modifiers=["Shift"])
    track.press("Delete")
    assert track.numbers() == [*range(20), *range(60, 80)]
    track.press("Control+z", "Control+z")
    expect(track.page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()


def test_what_is_marked_is_cut_out_and_q_and_w_trim_to_the_playhead(studio):
    studio.open("count.mp4")
    studio.go_to(10)
    studio.press("i", "Shift+ArrowRight", "o", "Delete")
    expect(studio.clip(0, 1)).to_be_visible()
    studio.user.wait()
    studio.go_to(40)
    studio.user.press("w")
    studio.go_to(4)
    studio.user.press("q")
    assert studio.numbers() == [*range(4, 10), *range(41, 71)]


def test_a_transition_gets_its_length_on_its_cut_and_is_deleted_there(track):
    track.click("Transitions", role="tab")
    track.user.drag(track.user.find("Wipe"), track.place(track.clip(0, 2), 0.1))
    track.drag_by(".transition .transitionEnd", -3)
    assert track.saved_layers()[0]["layers"][2]["transition"] == {"type": "wipe", "duration": 0.3}
    track.press("Delete")
    assert track.numbers() == [*range(20), *range(30, 50), *range(60, 80)]


def test_layers_are_selected_by_a_box_moved_together_and_grouped(studio):
    studio.open_track(video("blue.mp4"), above=[STICKER, {"type": "text", "text": "Hi", "start": 0.2, "duration": 1}])
    studio.user.drag(studio.place(studio.clip(2), 1.5, 0.2), studio.place(studio.clip(1), 0.8))
    studio.drag_by(studio.clip(1), 24)
    assert [layer["start"] for layer in studio.saved_layers()[1:]] == [0.8, 1]
    studio.clip(2).click(button="right")
    studio.click("Group", role="menuitem")
    studio.press("Control+d")
    assert [(layer["type"], len(layer["layers"])) for layer in studio.saved_layers()[1:]] == [("group", 2)] * 2
    studio.clip(2).dblclick()
    expect(studio.clip(2, 1)).to_have_text("Hi")


def test_a_layer_above_is_trimmed_moved_and_restacked(studio):
    studio.open_layers(video("blue.mp4"), video("count.mp4"), {**STICKER, "duration": 3})
    for part, frames in [(".grip.start", 30), (".grip.end", -15), (".caption", -15)]:
        studio.drag_by(studio.clip(1).locator(part), frames)
    assert studio.saved_layers()[1] == video("count.mp4", start=0.5, sourceStart=1, sourceEnd=2.5)
    studio.go_to(20)
    studio.shows_number(35)
    studio.drag_by(studio.clip(1), 0, down=-36)
    assert [layer["src"] for layer in studio.saved_layers()] == ["blue.mp4", "sticker.png", "count.mp4"]


@pytest.mark.parametrize("how", ["typed", "dragged"])
def test_speed_2_on_a_split_piece_brings_no_deleted_footage_back(studio, how):
    studio.open_layers(video("count.mp4", duration=3))
    studio.go_to(40)
    studio.press("s", "Delete")
    studio.user.wait()
    studio.select(0, 0)
    if how == "typed":
        studio.enter("Speed", 2)
    else:
        studio.press("t")
        studio.drag_by(studio.clip(0, 0), -20, x=0.9)
    expect(studio.clip(0, 0)).to_contain_text("2×")
    assert studio.numbers() == [*range(0, 40, 2)]


def test_a_split_or_a_trim_leaves_keyframes_and_looped_music_where_they_were(studio):
    fading = {"keyframes": [{"time": 0, "value": 1}, {"time": 2, "value": 0}]}
    music = {"type": "audio", "src": "music.wav", "loop": True}
    studio.open_layers(video("blue.mp4"), {**STICKER, "duration": 3, "opacity": fading}, music)
    studio.select(1)
    studio.select(2, modifiers=["Control"])
    studio.go_to(15)
    studio.user.press("s")
    studio.drag_by(studio.clip(2).locator(".grip.start"), 10)
    studio.go_to(30)
    studio.shows(0.5, 0.5, [(a + b) / 2 for a, b in zip(RED, BLUE, strict=True)])
    assert studio.saved_layers()[4] == {**music, "start": 0.5, "sourceOffset": 0.5}


def test_the_gain_is_dragged_on_the_waveform(studio):
    studio.open_layers(video("blue.mp4"), {"type": "audio", "src": "music.wav"})
    studio.select(1)
    studio.drag_by(studio.clip(1).locator(".gain"), 0, down=20, y=0.5)
    studio.drag_by(studio.clip(1).locator(".fadeIn"), 15)
    assert studio.saved_layers()[1] == {"type": "audio", "src": "music.wav", "volume": 0.5, "fadeIn": 0.5}


def test_a_drag_that_comes_back_leaves_undo_and_redo_as_they_were(studio):
    studio.open_track(piece(0, 30), piece(60, 90))
    studio.select(0, 0)
    studio.user.press("m", "Control+z")
    left, top = studio.place(studio.clip(0, 0), 0.99, 0.3)
    studio.page.mouse.move(left, top)
    studio.page.mouse.down()
    for x in [left - 80, left]:
        studio.page.mouse.move(x, top, steps=3)
        expect(studio.page.locator("body")).to_have_attribute("aria-busy", "false")
    studio.page.mouse.up()
    expect(studio.page.get_by_role("button", name="Undo")).to_be_disabled()
    studio.user.press("Control+Shift+z")
    assert studio.saved_layers()[0]["layers"] == [{**piece(0, 30), "volume": 0}, piece(60, 90)]


def test_words_are_listed_once_and_are_not_cut_from_a_transcript_that_is_out_of_date(studio):
    cues = "1\n00:00:00,000 --> 00:00:01,000\none\n\n2\n00:00:01,000 --> 00:00:02,000\ntwo\n"
    (studio.folder / "count.srt").write_text(cues)
    captions = {"type": "subtitles", "src": "count.srt", "follow": "count.mp4", "fontSize": 8}
    studio.open_track(piece(0, 90), above=[captions, {**captions, "burn": False}])
    studio.click("Captions", "tab")
    expect(studio.page.get_by_role("option", name="two")).to_have_count(1)
    studio.page.route("**/api/transcripts", lambda route: None)
    for word in ["one", "two"]:
        studio.click(word, "option")
        studio.press("Delete")
        expect(studio.page.locator("body")).to_have_attribute("aria-busy", "false")
    expect(studio.page.locator(".toast.error")).to_contain_text("Select the words again")
    assert studio.numbers() == list(range(30, 90))


def test_a_speed_ramp_is_slipped_to_the_end_of_its_file(studio):
    ramp = {"keyframes": [{"time": 0, "value": 3, "easing": "hold"}, {"time": 0.5, "value": 1}]}
    studio.open_track(video("count.mp4", sourceStart="20f", duration=1, speed=ramp))
    studio.press("y")
    studio.drag_by(studio.clip(0, 0), -14, x=0.8)
    assert studio.numbers()[-2:] == [88, 89]


def test_a_paste_takes_the_middle_of_a_transition_for_its_cut(studio):
    dissolving = {**piece(30, 70), "transition": {"type": "dissolve", "duration": "20f"}}
    studio.open_track(piece(0, 30), dissolving, piece(70, 90))
    studio.select(0, 2)
    studio.press("Control+c")
    studio.go_to(12)
    studio.press("Control+v")
    assert [clip["sourceStart"] for clip in studio.saved_layers()[0]["layers"]] == ["0f", "70f", "30f", "70f"]


def test_words_are_cut_from_the_film_after_a_source_was_open_and_after_listening(studio):
    cues = "1\n00:00:00,000 --> 00:00:01,000\none\n\n2\n00:00:01,000 --> 00:00:02,000\ntwo\n"
    (studio.folder / "count.srt").write_text(cues)
    captions = {"type": "subtitles", "src": "count.srt", "follow": "count.mp4", "fontSize": 8}
    studio.open_track(piece(0, 90), above=[captions])
    studio.click("blue.mp4", inside="#library")
    expect(studio.page.get_by_role("button", name="Back to the film")).to_be_visible()
    studio.click("Captions", "tab")
    studio.click("two", "option")
    studio.shows_number(30)
    studio.press("Space", "Space", "Delete")
    studio.user.wait()
    assert studio.numbers() == [*range(30), *range(60, 90)]
