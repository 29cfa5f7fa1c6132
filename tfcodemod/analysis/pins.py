"""The era that a project's pinned versions point to."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from tfcodemod.analysis.facts import Era

_PIN_FILE = re.compile(
    r"(.*requirements[^/]*\.(txt|in)|setup\.(py|cfg)|pyproject\.toml|environment[^/]*\.ya?ml)$"
)
_PIN = re.compile(
    r"""^[^#\n]*?(?<![\w.-])(tensorflow(?:[-_][gc]pu)?|keras)(?:\[[\w,-]*\])?"""
    r"""((?:[ ,]*(?:==|~=|<=?|>=?|=) *\d[\w.*]*)+)""",
    re.IGNORECASE | re.MULTILINE,
)
_CLAUSE = re.compile(r"(==|~=|<=?|>=?|=) *(\d+)(?:\.(\d+))?")
_VERSION_MAGIC = re.compile(r"%tensorflow_version[ \t]+([12]).*")
_LATEST = {"1": "tensorflow<=1.15", "2": "tensorflow<=2.15"}
# The first releases of TensorFlow 2's time, and of Keras 3's.
_BOUNDS = {"tensorflow": ((2, 0), (2, 16)), "keras": ((2, 4), (3, 0))}


def holds_pins(path: str) -> bool:
    return bool(_PIN_FILE.match(posixpath.basename(path)))


def pins_of_notebook(magics: Iterable[str]) -> str:
    """What a notebook installs, or asks Colab for, as the text of a requirements file."""
    text = "\n".join(magic for magic in magics if "install" in magic or "_version" in magic)
    return _VERSION_MAGIC.sub(lambda asked: _LATEST[asked[1]], text)


def pinned_era(text: str) -> Era:
    pins = sorted(_PIN.findall(text), key=lambda pin: pin[0].lower() == "keras")
    earliest = Era.TF1_GRAPH
    for package, specifier in pins:
        second, third = _BOUNDS["keras" if package.lower() == "keras" else "tensorflow"]
        for operator, major, minor in sorted(_CLAUSE.findall(specifier)):  # upper bounds first
            version = (int(major), int(minor or 0))
            if operator == "<":
                version = (version[0], version[1] - 1)
            if version >= third and not operator.startswith("<"):
                return Era.CURRENT
            if version < third and not operator.startswith(">"):
                return earliest if version < second else Era.TF2_KERAS2
            if version >= second:
                earliest = Era.TF2_KERAS2  # Keras 2.3 also ran on TensorFlow 2
    return Era.UNKNOWN


def pinned_version(text: str, package: str) -> tuple[int, int] | None:
    """The latest minor release of `tensorflow` or `keras` that a file allows, if it has a limit."""
    for name, specifier in _PIN.findall(text):
        for operator, major, minor in _CLAUSE.findall(specifier):
            if name.lower().startswith(package) and minor and not operator.startswith(">"):
                return int(major), int(minor) - (operator == "<")
    return None


def pins_by_folder(texts: Mapping[str, str]) -> dict[str, Era]:
    eras = {path: pinned_era(text) for path, text in sorted(texts.items(), reverse=True)}
    return {posixpath.dirname(path): era for path, era in eras.items() if era is not Era.UNKNOWN}


def nearest_pin(path: str, pins: Mapping[str, Era]) -> Era:
    while path and path not in pins:
        path = posixpath.dirname(path)
    return pins.get(path, Era.UNKNOWN)
