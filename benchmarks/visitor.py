"""A visitor with a stopwatch. Every time is in seconds, and ends with a painted frame."""

import json
import re
from functools import partial
from pathlib import Path
from statistics import median

from tests.browser.harness import PROJECTOR
from tests.browser.reader import Reader

_EDITS = 3
_IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
_CHIP = re.compile("\ue000\\d+\ue001|\ue002")


class Visitor(Reader):
    """Each has a new profile, with nothing in its cache."""

    def __init__(self, browser, server):
        super().__init__(browser.new_page(viewport=PROJECTOR, locale="en"), server)
        self.page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))

    def time_opening(self, link):
        self.page.goto(f"{self.server}/{link}", wait_until="commit")
        milliseconds = self.page.evaluate("window.opening")
        assert milliseconds, f"{link} did not open"
        self.settle()
        return milliseconds / 1000

    def settle(self):
        self.page.wait_for_selector(_IDLE, state="attached")

    def time(self, kind, action, patience=30):
        self.page.evaluate("args => startTiming(...args)", [kind, 1000 * patience])
        action()
        return self.page.evaluate("window.timing")

    def time_key(self, kind, key, number):
        def press():
            self.page.wait_for_timeout(7 * number % 17)  # presses fall all over the frame cycle
            self.page.keyboard.press(key)

        seconds = self.time(kind, press)
        assert seconds, f"{key} changed nothing at {self.page.url}"
        return seconds

    def scene(self):
        return self.page.evaluate("JSON.stringify(window.lastScene)").encode()

    def time_steps(self, presses):
        """The median step, and how many messages and requests went out meanwhile."""
        calls, last = len(self.sent) + len(self.requests), self.steps - 1
        self.player.focus()
        keys = ("ArrowLeft" if n // last % 2 else "ArrowRight" for n in range(presses))
        times = [self.time_key("step", key, n) for n, key in enumerate(keys)]
        return median(times), len(self.sent) + len(self.requests) - calls

    def time_slider(self, presses):
        """The median step of the slider design, after one that draws the new figures."""
        self.page.get_by_role("slider").focus()
        times = []
        for n in range(presses + 1):
            times.append(self.time_key("slider", "ArrowRight", n))
            self.settle()
        return median(times[1:])

    def agrees_with(self, slider):
        """Whether the player has the slider's caption at the slider's step."""
        turn, _, caption = slider.page.get_by_test_id("stText").text_content().split(" ", 2)
        self.page.locator(".sv-controls input").fill(str(int(turn) % self.steps))
        return self.caption.text_content().split() == _CHIP.sub("", caption).split()

    def time_edits(self):
        """The median of the first kind of edit that redraws the scene, or None if it has none."""
        for edits in self._edits():
            times = []
            for edit in edits:
                if (seconds := self.time("edit", edit, patience=3)) is None:
                    break
                times.append(seconds)
                self.settle()
            if times:
                return median(times)
        return None

    def _edits(self):
        """Runs of edits, one for each kind of control. No run goes back to a cached scene."""
        controls = self.page.locator(".st-key-controls, .st-key-more")
        if (up := controls.locator("[data-testid=stNumberInputStepUp]:enabled")).count():
            yield (up.first.click for _ in range(_EDITS) if up.count())
        if (box := controls.get_by_test_id("stTextInput").locator("input")).count():
            yield [partial(_lengthen, box.first)] * _EDITS
        if (slider := controls.get_by_role("slider")).count():
            yield [partial(slider.first.press, "ArrowRight")]
        if picks := json.loads(self.scene())["picks"]:
            yield [partial(self.shape(picks[-1]).click, force=True)]
        if (switch := controls.get_by_test_id("stCheckbox").locator("label")).count():
            yield [switch.first.click]
        if (choice := controls.locator("[role=radio][aria-checked=false]")).count():
            yield [choice.first.click]
        if (menu := controls.get_by_role("combobox")).count():
            yield [partial(self._choose_another, menu.first)]

    def _choose_another(self, menu):
        menu.click()
        self.page.get_by_role("option", selected=False).first.click()


def _lengthen(box):
    typed = box.input_value()
    box.fill(f"{typed} {typed.split()[-1]}" if " " in typed else typed + typed[-1])
    box.press("Enter")
