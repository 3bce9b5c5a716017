"""The comment, as GitHub's own Markdown library and Mermaid read it."""

import json
import subprocess
from pathlib import Path

from selenium.webdriver.common.by import By
from support import AWKWARD_KEYS, EXAMPLES, PROJECT, BrowserTest, awkward_plan, rehearse

MERMAID = PROJECT / "tests/web/node_modules/mermaid/dist/mermaid.min.js"
OUR_TAGS = {"h3", "h4", "p", "strong", "ul", "li", "code", "pre", "br", "sub", "details", "summary", "blockquote"}

# GitHub looks for mentions, issue numbers and emoji in all text but code.
TEXT_OUTSIDE_CODE = """
    const copy = document.querySelector('main').cloneNode(true);
    copy.querySelectorAll('code').forEach(code => code.remove());
    return copy.textContent;
"""
DRAW_DIAGRAM = """
    const text = document.querySelector('.language-mermaid').textContent;
    mermaid.initialize({startOnLoad: false});
    mermaid.parse(text).then(() => mermaid.render('diagram', text)).then(
        drawn => { document.querySelector('aside').innerHTML = drawn.svg; arguments[0](''); },
        error => arguments[0](String(error)));
"""


class CommentTest(BrowserTest):
    def render(self, *arguments: object) -> None:
        comment = rehearse("review", *arguments, "--markdown", statuses=(0, 1))
        extensions = [word for name in ("table", "strikethrough", "autolink") for word in ("-e", name)]
        html = subprocess.run(["cmark-gfm", "--unsafe", "--hardbreaks", *extensions], input=comment,
                              capture_output=True, text=True, check=True).stdout
        script = f"<script src='{MERMAID.as_uri()}'></script>"
        self.visit(self.write("comment.html", f"<meta charset=utf-8><main>{html}</main><aside></aside>{script}"))

    def text_of(self, selector: str) -> str:
        return self.browser.find_element(By.CSS_SELECTOR, selector).get_attribute("textContent")

    def awkward(self) -> Path:
        return self.write("plan.json", awkward_plan())

    def test_verdict_cause_and_safe_way_need_no_click(self) -> None:
        self.render(EXAMPLES / "terraform/plan.json")
        seen = self.browser.find_element(By.CSS_SELECTOR, "main").text
        self.assertIn("This apply causes an outage", seen.splitlines()[0])
        self.assertIn("Cause: the change of ami.", seen)
        self.assertIn("+   create_before_destroy = true", seen)
        self.assertNotIn("! replace", seen)
        self.assertIn("! replace", self.text_of("details"))

    def test_names_stay_text(self) -> None:
        self.render(self.awkward())
        tags = self.run_script("return [...document.querySelectorAll('main *')].map(element => element.localName)")
        self.assertLessEqual(set(tags), OUR_TAGS)
        findings = "".join(self.run_script("return [...document.querySelectorAll('li code')].map(c => c.textContent)"))
        for key in AWKWARD_KEYS:
            self.assertIn(json.dumps(key), findings)
        self.assertNotRegex(self.run_script(TEXT_OUTSIDE_CODE), r"[@#$`<>]|:\w+:|example")

    def test_mermaid_draws_each_diagram(self) -> None:
        for arguments, name in [((EXAMPLES / "terraform/plan.json",), "web × 3"),
                                ((EXAMPLES / "refused/plan.json",), "lb_listener"),
                                ((EXAMPLES / "ledger-next.infra", "--from", EXAMPLES / "ledger.infra"), "ledger")]:
            self.render(*arguments)
            self.assertEqual(self.browser.execute_async_script(DRAW_DIAGRAM), "")
            self.assertIn(name, self.text_of("aside"))

    def test_names_stay_text_in_the_diagram(self) -> None:
        self.render(self.awkward())
        self.assertEqual(self.browser.execute_async_script(DRAW_DIAGRAM), "")
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "aside :is(a, img, script, em, del, math)"), [])
        for key in AWKWARD_KEYS:
            # Mermaid makes a line break of a backslash and an n.
            self.assertIn(json.dumps(key)[1:-1].replace("\\n", ""), self.text_of("aside"))
