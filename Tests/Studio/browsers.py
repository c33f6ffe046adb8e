"""A mouse, a keyboard and a way to look at the page, in Chromium and in Firefox."""

import shutil

from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

WIDTH, HEIGHT = 1280, 720


class Chromium:
    def __init__(self, page):
        self.page = page

    def visit(self, address):
        self.page.goto(address)

    def look(self, function, *arguments):
        return self.page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def click(self, point, count=1):
        self.page.mouse.click(*point, click_count=count)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def press(self, chord):
        self.page.keyboard.press(chord)

    def type(self, text):
        self.page.keyboard.type(text)


class Firefox:
    NAMED_KEYS = {
        "Control": Keys.CONTROL,
        "Shift": Keys.SHIFT,
        "Enter": Keys.RETURN,
        "Escape": Keys.ESCAPE,
        "Delete": Keys.DELETE,
        "Home": Keys.HOME,
        "End": Keys.END,
        "ArrowLeft": Keys.ARROW_LEFT,
        "ArrowRight": Keys.ARROW_RIGHT,
        "ArrowUp": Keys.ARROW_UP,
        "ArrowDown": Keys.ARROW_DOWN,
    }

    def __init__(self, folder):
        self.session = Marionette(
            bin=shutil.which("firefox-esr"), port=0, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
        )
        self.session.start_session()
        self.session.set_window_rect(width=WIDTH, height=HEIGHT)
        self.session.set_window_rect(width=WIDTH, height=2 * HEIGHT - self.look("() => innerHeight"))

    def close(self):
        self.session.quit(in_app=False)
        self.session.cleanup()

    def visit(self, address):
        self.session.navigate(address)

    def look(self, function, *arguments):
        return self.session.execute_script(f"return ({function})(...arguments)", list(arguments))

    def mouse(self, point):
        return self.session.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(*whole(point))

    def click(self, point, count=1):
        actions = self.mouse(point)
        for _ in range(count):
            actions.pointer_down().pointer_up()
        actions.perform()

    def drag(self, start, end):
        actions = self.mouse(start).pointer_down()
        for step in range(1, 5):
            actions.pointer_move(*whole([a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)]))
        actions.pointer_up().perform()

    def press(self, chord):
        keys = [self.NAMED_KEYS.get(name, name) for name in chord.split("+")]
        actions = self.session.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def type(self, text):
        self.session.actions.sequence("key", "keyboard").send_keys(text.replace("\n", Keys.RETURN)).perform()


def whole(point):
    return [round(coordinate) for coordinate in point]
