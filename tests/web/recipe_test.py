"""Runs the commands of the recipes in docs/sharing.md. Terraform and the forges are stand-ins, which use no network."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import yaml
from support import EXAMPLES, PROGRAM, PROJECT, ScratchTest

MARKER = "<!-- rehearse-review -->"
STAND_INS = {
    "terraform": 'for word; do case $word in -out=*) cp "$PLAN" "${word#-out=}";; esac; done',
    # It knows of one earlier comment, and applies the recipe's own filter to find it.
    "gh": """
        echo "gh $*" >> calls
        if [ "$2" = --paginate ]; then echo "$COMMENTS" | jq -r "$5"; fi""",
    "curl": """
        echo "curl $*" >> calls
        echo "$COMMENTS" """,
}


def recipe(heading: str) -> Any:
    manual = (PROJECT / "docs/sharing.md").read_text(encoding="utf-8")
    return yaml.safe_load(re.search(rf"### {heading}\n.*?```yaml\n(.*?)```", manual, re.S)[1])


class RecipeTest(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(EXAMPLES / "terraform/main.tf", self.folder)
        (self.folder / "bin").mkdir()
        for name, script in STAND_INS.items():
            self.write(f"bin/{name}", "#!/bin/sh\n" + script).chmod(0o755)
        (self.folder / "bin/rehearse").symlink_to(PROGRAM)

    def shell(self, script: str, comments: str = "[]", plan: Path = EXAMPLES / "terraform/plan.json", **more: str) -> Any:
        environment = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "PLAN": str(plan), "COMMENTS": comments, **more}
        return subprocess.run(["bash", "-e", "-c", script], cwd=self.folder, env=environment, capture_output=True,
                              text=True, check=False)

    def last_call(self) -> str:
        return (self.folder / "calls").read_text().splitlines()[-1]

    def assert_shared(self) -> None:
        self.assertTrue((self.folder / "review.md").read_text().startswith(MARKER))
        self.assertIn("<svg", (self.folder / "review.html").read_text())

    def test_github_posts_once_then_updates_and_gates(self) -> None:
        steps = [step["run"] for step in recipe("GitHub Actions")["jobs"]["rehearse"]["steps"] if "run" in step]
        names = {"GITHUB_REPOSITORY": "o/r", "NUMBER": "7"}
        self.assertEqual([self.shell(step, **names).returncode for step in steps], [0, 0, 0, 1])
        self.assert_shared()
        self.assertEqual(self.last_call(), "gh api repos/o/r/issues/7/comments -F body=@review.md")
        self.shell(steps[2], f'[{{"id": 1, "body": "Fine"}}, {{"id": 2, "body": "{MARKER}"}}]', **names)
        self.assertEqual(self.last_call(), "gh api -X PATCH repos/o/r/issues/comments/2 -F body=@review.md")

    def test_gitlab_posts_once_then_updates_and_gates(self) -> None:
        script = "\n".join(recipe("GitLab CI")["rehearse"]["script"])
        names = {"CI_API_V4_URL": "api", "CI_PROJECT_ID": "3", "CI_MERGE_REQUEST_IID": "7"}
        self.assertEqual(self.shell(script, **names).returncode, 1)
        self.assert_shared()
        self.assertRegex(self.last_call(), "-X POST .*body@review.md api/projects/3/merge_requests/7/notes$")
        safe = self.write("safe.json", '{"format_version": "1.2", "planned_values": {}, "resource_changes": []}')
        self.assertEqual(self.shell(script, f'[{{"id": 2, "body": "{MARKER}"}}]', safe, **names).returncode, 0)
        self.assertRegex(self.last_call(), "-X PUT .*/notes/2$")

    def test_atlantis_prints_the_verdict_and_gates_the_apply(self) -> None:
        workflow = recipe("Atlantis")["workflows"]["rehearse"]
        plan = str(EXAMPLES / "terraform/plan.json")
        done = self.shell(workflow["plan"]["steps"][-1]["run"], PLANFILE=plan)
        self.assertEqual(done.returncode, 0)
        self.assertIn("This apply causes an outage", done.stdout)
        self.assertEqual(self.shell(workflow["apply"]["steps"][0]["run"], PLANFILE=plan).returncode, 1)
