"""Finds the differential programs and lays each out as a project of its own.

A program's opening comments can hold settings:

    # interpreter: TFCODEMOD_TF215_PYTHON    the variable that names the old interpreter
    # tolerance: 1e-3                        relative; a tenth of it is allowed absolutely
    # options: --unsafe                      further options for `migrate`
    # pins: tensorflow==1.15.5               its requirements, where it cannot prove its era
"""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
PROGRAMS, RECORDED, SHARED = HERE / "programs", HERE / "recorded", HERE / "shared"
DEFAULT_SETTINGS = {
    "interpreter": "TFCODEMOD_TF1_PYTHON",
    "tolerance": "1e-4",
    "options": "",
    "pins": "",
}
# What the old run writes into this folder is kept, and handed to the migrated program.
KEPT = "kept"


@dataclass(frozen=True)
class Program:
    source: Path

    @property
    def name(self):
        return f"{self.source.parent.name}/{self.source.stem}"

    @property
    def recording(self):
        """A line that names the old versions, then what the program printed on them."""
        return RECORDED / f"{self.name}.txt"

    @property
    def kept_files(self):
        return RECORDED / self.name

    def setting(self, key):
        main = self.source / "main.py" if self.source.is_dir() else self.source
        found = re.search(rf"^# {key}: (.+)$", main.read_text("utf-8"), re.MULTILINE)
        return found[1].strip() if found else DEFAULT_SETTINGS[key]

    def copy_to(self, folder):
        """Write the program as `folder/main.py`, with the shared modules that it imports."""
        if self.source.is_dir():
            shutil.copytree(self.source, folder)
        else:
            folder.mkdir()
            shutil.copyfile(self.source, folder / "main.py")
        if pins := self.setting("pins"):
            (folder / "requirements.txt").write_text("".join(f"{pin}\n" for pin in pins.split()))
        unread = list(folder.rglob("*.py"))
        while unread:
            text = unread.pop().read_text("utf-8")
            for module in re.findall(r"^(?:from|import) (\w+)", text, re.MULTILINE):
                shared, copy = SHARED / f"{module}.py", folder / f"{module}.py"
                if shared.exists() and not copy.exists():
                    unread.append(shutil.copyfile(shared, copy))


def all_programs():
    folders = [main.parent for main in PROGRAMS.glob("*/*/main.py")]
    return [Program(source) for source in sorted([*PROGRAMS.glob("*/*.py"), *folders])]
