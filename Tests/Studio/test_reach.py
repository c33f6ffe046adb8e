"""Every control has a name, and the keyboard reaches it."""

from driver import video

CONTROLS = "button, input, select, textarea, a, summary, [tabindex], .clip, .transition, .handle"
FAULTS = """(selector) => Array.from(document.querySelectorAll(selector)).filter((node) => {
    const name = node.getAttribute("aria-label") ?? node.labels?.[0]?.textContent ?? node.textContent;
    return node.checkVisibility() && node.localName !== "dialog" && (!name.trim() || node.tabIndex < 0);
}).map((node) => node.outerHTML.slice(0, 120))"""
LAYERS = [
    {"type": "text", "text": "Hi", "reveal": {}, "stroke": {}, "opacity": {"from": 1, "to": 0}},
    {"type": "shape", "shape": "line", "points": [[0, 0], [50, 50]], "stroke": {}},
    {"type": "subtitles", "cues": [{"text": "Hello", "start": 0, "end": 1}], "highlight": True},
    {"type": "group", "layout": {}, "layers": [{"type": "text", "text": "In"}]},
]


def test_every_control_has_a_name_and_takes_the_focus(studio):
    keyed = video("green.mp4", effects=[{"type": "chromaKey"}, {"type": "curves"}], mask={"radius": 60})
    studio.page.set_viewport_size({"width": 1440, "height": 1100})
    studio.open_track(keyed, video("count.mp4", transition={"type": "wipe"}), above=LAYERS)

    def check():
        studio.page.evaluate("document.querySelectorAll('details').forEach((section) => (section.open = true))")
        studio.user.wait()
        assert studio.page.evaluate(FAULTS, CONTROLS) == []

    for places in [(0, 0), (1,), (2,), (3,), (4,)]:
        studio.select(*places)
        check()
    for name in ["Project settings", "Elements", "Captions", "Transitions", "Looks", "Effects", "Media", "count.mp4"]:
        studio.user.click(name, "#library, #inspector")
        check()
    studio.user.click("Export")
    studio.user.click("Another format")
    check()


def test_a_film_is_cut_with_the_keyboard_alone(studio):
    def tab_to(name):
        focused = "document.activeElement.getAttribute('aria-label') ?? document.activeElement.textContent"
        for _ in range(200):
            studio.press("Tab")
            if studio.page.evaluate(focused).startswith(name):
                return studio.user.press("Enter")
        raise AssertionError(f"{name} was not reached")

    studio.open()
    tab_to("Add count.mp4 to the main track")
    studio.user.press("Shift+ArrowRight", "s", "Shift+ArrowRight", "s")
    tab_to("count.mp4, 0:01.000")
    studio.user.press("Delete", "d", "Alt+ArrowLeft")
    assert studio.numbers() == [*range(60, 90), *range(30)]


def test_no_shortcut_has_two_commands(studio):
    studio.open()
    keys = studio.page.evaluate(
        "import('./shell/commands.js').then(({ COMMANDS }) => Object.values(COMMANDS).flatMap(({ keys }) => keys))"
    )
    assert sorted(keys) == sorted(set(keys))
