"""The program, a scratch folder and a browser, for the tests of what is shared."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

PROJECT = Path(__file__).resolve().parents[2]
EXAMPLES = PROJECT / "resources/examples"
PROGRAM = Path(os.environ.get("REHEARSE", PROJECT / "build/bin/rehearse"))

AWKWARD_KEYS = [
    "@everyone",
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[click](https://example.com/x)",
    "www.example.com",
    "a|b *c* _d_ ~~e~~",
    "back`tick``s ```",
    "</details> #1",
    'quote" ] $x$ :smile: {{script}}',
    "two\nlines",
]


def rehearse(*arguments: object, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        raise AssertionError(f"status {done.returncode}: {done.stderr}")
    return done.stdout


def awkward_plan() -> str:
    """A server is replaced for each key, in a module of that name, so every key is in a finding."""
    changes = []
    for key in AWKWARD_KEYS:
        name = "web" + str(len(changes))
        module = f"module.team[{json.dumps(key)}]"
        change = {
            "actions": ["delete", "create"],
            "before": {"ami": "ami-old", "id": name},
            "after": {"ami": "ami-new"},
            "replace_paths": [["ami"]],
        }
        changes.append({"address": f"{module}.aws_instance.{name}", "module_address": module, "mode": "managed",
                        "type": "aws_instance", "name": name, "change": change})
    return json.dumps({"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {},
                       "resource_changes": changes, "configuration": {"root_module": {}}})


def open_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or "chromium"
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage",
                 "host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root with one.
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)


class ScratchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def export(self, name: str, *arguments: object) -> Path:
        rehearse("export", *arguments, "-o", self.folder / name)
        return self.folder / name


class BrowserTest(ScratchTest):
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def visit(self, file: Path, size: tuple[int, int] = (1366, 768), scheme: str = "light") -> None:
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        self.browser.get("about:blank")
        self.requests()
        self.browser.get(file.as_uri())

    def run_script(self, script: str, *arguments: object) -> Any:
        return self.browser.execute_script(script, *arguments)

    def requests(self) -> list[str]:
        """Since this was last asked."""
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith("data:")]

    def console(self) -> list[str]:
        return [entry["message"] for entry in self.browser.get_log("browser")]
