"""action.yml, and the recipes of the docs that use it."""

import os
import re
import subprocess
from pathlib import Path

import yaml

from tests.outside import need
from tests.projects import LEGACY, PROGRAM
from tests.source.trees import git, make

TOP = Path(__file__).parents[2]
ACTION = (TOP / "action.yml").read_text("utf-8")
STEPS = yaml.safe_load(ACTION)["runs"]["steps"]


def workflows():
    """actionlint reads an action only through a workflow, and its steps only as a workflow's."""
    inputs = {name: {"type": "string"} for name in yaml.safe_load(ACTION)["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": STEPS}
    yield yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}})
    for page in ("ci.md", "bot.md"):
        text = (TOP / "docs" / page).read_text("utf-8")
        (recipe,) = re.findall(r"(?s)```yaml\n(# \.github/workflows/.*?)```", text)
        yield re.sub(r"uses: \S+/tfcodemod@\S+", "uses: ./", recipe)


def test_actionlint_accepts_the_action_and_the_recipes(tmp_path):
    files = {f".github/workflows/{number}.yml": text for number, text in enumerate(workflows())}
    git(make(tmp_path, {**files, "action.yml": ACTION}), "init")
    done = subprocess.run([need("actionlint")], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_action_passes_each_line_as_one_argument(tmp_path):
    name = "$(touch ran) a.py"
    project = make(tmp_path / "project", {name: LEGACY["model.py"], "other.py": "print 1\n"})
    (tmp_path / "tfcodemod/bin").mkdir(parents=True)
    (tmp_path / "tfcodemod/bin/tfcodemod").symlink_to(PROGRAM)
    inputs = {"INPUT_COMMAND": "check", "INPUT_ARGUMENTS": f"--exit-zero\n\n{name}"}
    output = subprocess.check_output(
        [need("bash"), "-e", "-c", STEPS[-1]["run"]],
        cwd=project,
        env={**os.environ, **inputs, "RUNNER_TEMP": str(tmp_path)},
        text=True,
    )
    assert set(re.findall(r"(?m)^::warning .*?file=([^,]*)", output)) == {name}
    assert not (project / "ran").exists()
