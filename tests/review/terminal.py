"""`tfcodemod review` in a real pseudo-terminal."""

import json
import os
import sys

import pexpect
import pyte

from tests.projects import PROGRAM

PROMPTS = ["Apply? ", "Convert? "]


class Terminal:
    """`shown` is all that was sent to the terminal since the last key."""

    def __init__(self, folder, *arguments, columns=100, **variables):
        unset = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "VISUAL")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        self.columns = columns
        self.process = pexpect.spawn(
            PROGRAM,
            ["review", *arguments],
            cwd=folder,
            env={**environment, "TERM": "xterm-256color", **variables},
            dimensions=(50, columns),
            encoding="utf-8",
            timeout=120,
        )
        self.process.delaybeforesend = None
        self._wait()

    def press(self, keys):
        for key in keys:
            assert self.is_asking, self.text
            self.process.send(key)
            self._wait()
        return self

    @property
    def screen(self):
        screen = pyte.Screen(self.columns, 200)
        pyte.Stream(screen).feed(self.shown)
        return screen

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    @property
    def marked_words(self):
        rows = (row.values() for _, row in sorted(self.screen.buffer.items()))
        words = ("".join(cell.data for cell in row if cell.reverse) for row in rows)
        return list(filter(None, words))

    @property
    def status(self):
        return self.process.wait()

    def _wait(self):
        self.is_asking = self.process.expect_exact([pexpect.EOF, *PROMPTS]) > 0
        self.shown = self.process.before
        assert "Traceback" not in self.shown, self.shown


def editor(folder, *replacements):
    """An editor that makes the next replacement each time it is opened."""
    script = folder.parent / "editor.py"
    script.with_suffix(".json").write_text(json.dumps(replacements))
    script.write_text(
        "import json, pathlib, sys\n"
        "plan, file = pathlib.Path(__file__).with_suffix('.json'), pathlib.Path(sys.argv[1])\n"
        "first, *rest = json.loads(plan.read_text())\n"
        "plan.write_text(json.dumps(rest))\n"
        "file.write_text(file.read_text().replace(*first))\n"
    )
    return f"{sys.executable} {script}"
