"""Works the studio with mouse and keyboard alone. It finds a control by its name, and its scripts only look."""

import time

FIND = """(name, inside, x, y) => {
    const nameOf = (node) => (node.getAttribute("aria-label") ?? node.textContent).trim();
    const fits = (node) => !name || nameOf(node) === name || nameOf(node).startsWith(`${name}, `);
    const roles = "button, a, input, textarea, summary, [role=group], [role=button], [role=option]";
    const nodes = document.querySelectorAll(name ? `:is(${inside}) :is(${roles})` : inside);
    const node = Array.from(nodes).find((each) => fits(each) && each.checkVisibility() && !each.matches(":disabled"));
    if (!node) return null;
    if (!node.closest("#timeline, #stage")) node.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = node.getBoundingClientRect();
    return [left + x * width, top + y * height];
}"""
IS_IDLE = """() => new Promise((resolve) => requestAnimationFrame(() => resolve(
    document.body.getAttribute("aria-busy") !== "true"
        && document.querySelector("#timeline .window").dataset.revision !== ""
)))"""


class User:
    def __init__(self, browser):
        self.browser = browser

    def until(self, read, holds=bool, seconds=20):
        deadline = time.monotonic() + seconds
        while not holds(value := read()):
            assert time.monotonic() < deadline, f"still {value}; {self.text('#toasts')}"
            time.sleep(0.02)
        return value

    def text(self, selector):
        return self.browser.look("(selector) => document.querySelector(selector)?.textContent", selector)

    def wait(self):
        """Until the edits are made and drawn. An error on the way fails the test."""
        self.until(lambda: self.browser.look(IS_IDLE) and self.browser.look(IS_IDLE))
        error = self.text(".toast.error")
        assert not error, error

    def find(self, name, inside="body", x=0.5, y=0.5):
        """A point of the control with that name, or of the first element that `inside` selects."""
        return self.until(lambda: self.browser.look(FIND, name, inside, x, y))

    def on_picture(self, x, y):
        return self.find(None, "#picture", x, y)

    def click(self, name, inside="body", count=1, **share):
        self.browser.click(self.find(name, inside, **share), count)
        self.wait()

    def drag(self, start, end):
        self.browser.drag(start, end)
        self.wait()

    def press(self, *chords):
        for chord in chords:
            self.browser.press(chord)
        self.wait()

    def type(self, text):
        self.browser.type(text)
        self.wait()

    def enter(self, name, text):
        self.click(name)
        self.press("Control+a")
        self.type(f"{text}\n")

    def go_to(self, seconds, picture="#picture"):
        self.enter("Playhead", seconds)
        shown = "(selector) => document.querySelector(selector).dataset.frame"
        self.until(lambda: self.browser.look(shown, picture), lambda frame: frame == str(round(30 * seconds)))
        self.wait()

    def export(self, purpose):
        """Returns what the dialog says of it."""
        self.click("Export")
        self.click(purpose, "dialog")
        self.click("Start export")
        self.until(lambda: self.text(".export-status :is(.done, .failed)"), seconds=120)
        self.find("Download")
        return self.text(".export-status")
