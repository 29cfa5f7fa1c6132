"""Checks the parser against a Python of your choice, on every file under some folders.

    python scripts/check_parser.py --oracle PYTHON FOLDER...

Each file that the oracle compiles must parse and round-trip. Where the running Python parses it
too, the tree that goes through fissix must have the same nodes and positions.
"""

import argparse
import ast
import subprocess
import sys
import tokenize
from pathlib import Path

from tfcodemod.errors import FileError
from tfcodemod.syntax.concrete import parse_concrete
from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.lower import lower
from tfcodemod.syntax.parse import parse
from tfcodemod.syntax.python2.kinds import Old

# Runs on Python 2 and 3.
ORACLE = """
import sys
for path in sys.stdin.read().splitlines():
    try:
        compile(open(path, "rb").read(), path, "exec", 0, True)
        print(path)
    except Exception:
        pass
"""


def accepted_by(oracle: str, folders: list[Path]) -> list[str]:
    paths = [
        str(path)
        for folder in folders
        for path in sorted(folder.rglob("*.py"))
        if "site-packages" not in path.relative_to(folder).parts
    ]
    command = [oracle, "-W", "ignore", "-c", ORACLE]
    return subprocess.check_output(command, input="\n".join(paths), text=True).splitlines()


def fault_in(path: str) -> str | None:
    try:
        with tokenize.open(path) as file:
            text = file.read()
        tree = parse(text)
        if str(parse_concrete(text)) != text:
            return "does not round-trip"
        if not tree.old_syntax:
            lowered = lower(text, Lines(text))
            # A test suite may hold `print >>f` on purpose, which only fissix reads as a statement.
            only_prints = {old.kind for old in lowered.old_syntax} == {Old.PRINT}
            if not only_prints and dump(lowered.root) != dump(tree.root):
                return "lowers to another tree"
    except FileError as error:
        return f"line {error.line}: {error}"
    except (SyntaxError, UnicodeError) as error:
        return f"cannot be decoded: {error}"
    return None


def dump(root: ast.Module) -> str:
    return ast.dump(root, include_attributes=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oracle", default=sys.executable)
    parser.add_argument("folders", nargs="+", type=Path)
    options = parser.parse_args()
    paths = accepted_by(options.oracle, options.folders)
    faults = 0
    for path in paths:
        if fault := fault_in(path):
            faults += 1
            print(f"{path}: {fault}", flush=True)
    print(f"{len(paths)} files, {faults} faults")
    return 1 if faults or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
