"""The exported page, in a real browser."""

import json
import time
from pathlib import Path
from typing import Any

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait
from support import AWKWARD_KEYS, EXAMPLES, BrowserTest, awkward_plan, rehearse

REPLACEMENT = (EXAMPLES / "region-resized.infra", "--from", EXAMPLES / "region.infra")
REFUSED = (EXAMPLES / "refused/plan.json",)

# The fills of the shapes that can be seen at the place of a card's mark.
MARKS_OF_CARDS = """
    const shapes = [...document.querySelectorAll('#graph g:not(#spots):not([display=none]) > *')];
    return Object.fromEntries([...document.querySelectorAll('[data-card]')].map(spot => {
        const card = spot.getBoundingClientRect();
        const isInside = shape => {
            const box = shape.getBoundingClientRect();
            return box.left > card.left && box.right < card.right && box.top > card.top && box.bottom < card.bottom;
        };
        const unfilled = shapes.filter(shape => shape.tagName !== 'text' && isInside(shape));
        const marks = unfilled.filter(shape => shape.getBoundingClientRect().left > card.right - card.width / 3);
        return [spot.textContent, marks.map(shape => getComputedStyle(shape).fill)];
    }));
"""
GREEN = "rgb(23, 138, 71)"


class PageTest(BrowserTest):
    def open(self, *arguments: object, **look: Any) -> None:
        self.page: Path = self.export("page.html", *arguments)
        self.visit(self.page, **look)

    def tearDown(self) -> None:
        self.assertEqual(self.console(), [])
        self.assertEqual(self.requests(), [self.page.as_uri()])

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def card(self, name: str) -> WebElement:
        cards = self.browser.find_elements(By.CSS_SELECTOR, "[data-card]")
        return next(card for card in cards if card.get_attribute("textContent") == name)

    def seconds(self) -> int:
        minutes, seconds = self.find("#clock").text.split(":")
        return 60 * int(minutes) + int(seconds)

    def test_each_step_shows_what_the_trace_has_done_by_then(self) -> None:
        self.open(EXAMPLES / "region.infra")
        trace = json.loads(rehearse("simulate", EXAMPLES / "region.infra", "--json"))
        for operation in trace["operations"]:
            operation["resource"] = operation["id"].split()[1]
        rounds = sorted({operation["round"] for operation in trace["operations"]})
        self.assertGreater(len(rounds), 3)
        for number in rounds:
            self.press(Keys.RIGHT)
            so_far = [operation for operation in trace["operations"] if operation["round"] <= number]
            to_come = {operation["resource"] for operation in trace["operations"] if operation["round"] > number}
            done = {name for name, fills in self.run_script(MARKS_OF_CARDS).items() if GREEN in fills}
            self.assertEqual(done, {operation["resource"] for operation in so_far} - to_come)
            self.assertEqual(self.seconds(), max(operation["end"] for operation in so_far))
            self.assertIn(f"Round {number}", self.find("#step-title").text)

    def test_capacity_follows_the_trace_forwards_and_back(self) -> None:
        self.open(*REPLACEMENT)
        pool = json.loads(rehearse("simulate", *REPLACEMENT, "--json"))["pools"][0]
        seen = set()
        for button in ["#next"] * 4 + ["#previous"] * 3:
            self.find(button).click()
            serving = [point["serving"] for point in pool["timeline"] if point["at"] <= self.seconds()][-1]
            self.assertEqual(self.find(".pool output").text, f"{serving} of 2 serving")
            self.assertIn(f"{serving} of 2 serving", self.find("#graph").text)
            seen.add(serving)
        self.assertEqual(seen, {0, 2})

    def test_it_plays_pauses_and_scrubs(self) -> None:
        self.open(*REPLACEMENT)
        self.find("#play").click()
        WebDriverWait(self.browser, 30).until(lambda _: self.seconds() >= 5)
        self.press(" ")
        paused_at = self.find("#scrubber").get_attribute("value")
        time.sleep(0.4)
        self.assertEqual(self.find("#scrubber").get_attribute("value"), paused_at)
        self.press(Keys.END)
        self.assertEqual(self.seconds(), 110)
        self.find(".ruler .track").click()
        self.assertAlmostEqual(self.seconds(), 57, delta=5)
        self.press(Keys.HOME)
        self.assertEqual(self.find("#step-title").text, "Before the apply")

    def test_a_refusal_is_played(self) -> None:
        self.open(*REFUSED)
        self.assertEqual(self.find("h1").text, "This apply will fail")
        self.press(Keys.END, Keys.F8)
        self.assertIn("Failed to destroy the old aws_lb_target_group.web", self.find("#step").text)
        self.assertIn("still in use by aws_lb_listener.http", self.find("#explanation").text)

    def test_a_click_says_why(self) -> None:
        self.open(*REPLACEMENT)
        self.card("machine.checkout_a").click()
        self.assertIn("type forces the replacement", self.find("#explanation").text)

        ends = [self.card(name).get_attribute("data-card") for name in ("health_check.front", "dns_record.shop")]
        self.find(f"[data-ends='{' '.join(ends)}']").click()
        self.assertRegex(self.find("#explanation").text,
                         r"dns_record.shop\nwaits for\nhealth_check.front\nExplicit.*\n.*\nregion-resized.infra:\d+")
        self.press(Keys.ESCAPE)
        self.assertFalse(self.find("#explanation").is_displayed())

    def test_it_zooms_pans_and_finds(self) -> None:
        self.open(*REPLACEMENT)
        at_first = self.card("subnet.inner").rect
        self.press("+", "+", "+")
        zoomed = self.card("subnet.inner").rect
        self.assertGreater(zoomed["width"], 1.5 * at_first["width"])
        ActionChains(self.browser).drag_and_drop_by_offset(self.find("#graph"), 60, 0).perform()
        self.assertAlmostEqual(self.card("subnet.inner").rect["x"], zoomed["x"] + 60, delta=1)
        self.assertFalse(self.find("#explanation").is_displayed())

        self.press("/", "dns", Keys.ENTER)
        self.assertEqual(self.find("#explanation .title").text, "dns_record.shop")
        found, room = self.card("dns_record.shop").rect, self.find("#graph").rect
        self.assertLess(found["x"] + found["width"], room["x"] + room["width"])

    def test_it_fits_a_phone_in_the_dark(self) -> None:
        self.open(*REFUSED, size=(360, 740), scheme="dark")
        self.assertLessEqual(self.run_script("return document.documentElement.scrollWidth"), 360)
        self.assertEqual(self.find("body").value_of_css_property("background-color"), "rgba(20, 24, 31, 1)")
        fills = self.run_script("return [...document.querySelectorAll('#graph text')].map(t => getComputedStyle(t).fill)")
        self.assertIn("rgb(230, 234, 240)", fills)
        self.assertNotIn("rgb(24, 34, 52)", fills)

    def test_without_scripts_it_is_a_verdict_and_a_picture(self) -> None:
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False})
        self.open(*REPLACEMENT)
        self.assertEqual(self.find("h1").text, "This apply causes an outage")
        self.assertIn("down for 105 s", self.find("#graph").text)
        self.assertNotIn("serving", self.find("#graph").text)
        self.assertFalse(self.find("#play").is_displayed())

    def test_names_stay_text(self) -> None:
        self.open(self.write("plan.json", awkward_plan()))
        self.press("/", "team")
        found = self.find("#explanation").text
        for key in AWKWARD_KEYS:
            self.assertIn(json.dumps(key), found)
        self.assertEqual(len(self.browser.find_elements(By.CSS_SELECTOR, "script")), 2)
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "a, img"), [])


class AnimatedSvgTest(BrowserTest):
    def words_at(self, share: float) -> str:
        return self.run_script("""
            for (const animation of document.getAnimations()) {
                animation.pause();
                animation.currentTime = arguments[0] * animation.effect.getTiming().duration;
            }
            const seen = [...document.querySelectorAll('text')].filter(t => getComputedStyle(t).visibility === 'visible');
            return seen.map(text => text.textContent).join('|');""", share)

    def test_it_shows_one_moment_at_a_time(self) -> None:
        self.visit(self.export("film.svg", *REPLACEMENT, "--animate"))
        for share, shown, hidden in [(0, "Before the apply", "of 2 serving"), (0.5, "0 of 2 serving", "Before the apply"),
                                     (0.999, "2 of 2 serving", "0 of 2 serving")]:
            self.assertIn(shown, self.words_at(share))
            self.assertNotIn(hidden, self.words_at(share))
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "script"), [])
