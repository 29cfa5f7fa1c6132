"""What became of a name that Python or a library has dropped."""

import json
from functools import cache
from typing import Any, NamedTuple

from tfcodemod.names.dotted import last_part, longest_prefix

from ...tables import TABLES

_COLOR_MAPS = "matplotlib.pyplot.cm."
_LIBRARIES = {
    "PIL": "Pillow",
    "cv2": "OpenCV",
    "gym": "Gym",
    "h5py": "h5py",
    "matplotlib": "Matplotlib",
    "moviepy": "MoviePy",
    "networkx": "NetworkX",
    "numpy": "NumPy",
    "pandas": "pandas",
    "scipy": "SciPy",
    "setuptools": "setuptools",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "tensorflow_hub": "TensorFlow Hub",
    "yaml": "PyYAML",
}


class Removal(NamedTuple):
    """`old` is the module or member that is gone, and `new` what does the same today, if any."""

    old: str
    new: str
    advice: str
    kept_by: str = ""  # a requirement under which it is still there

    @property
    def message(self) -> str:
        if self.new:
            return f"`{self.old}` is gone; `{self.new.removeprefix('builtins.')}` does the same"
        library = _LIBRARIES.get(self.old.partition(".")[0], "Python")
        advice = self.advice or "Its release notes say what to use instead"
        if self.kept_by:
            package, _, release = self.kept_by.partition("<")
            return f"`{self.old}` went with {package} {release}. {advice}, or pin `{self.kept_by}`"
        return f"`{self.old}` is gone from {library}. {advice}"

    def applied_to(self, name: str) -> str:
        """What a name in or under `old` is called today."""
        return self.new + name[len(self.old) :]


def removal_of(name: str, is_old_code: bool = False) -> Removal | None:
    """Some names count as gone only in old code: they have a new meaning, or a new provider."""
    if name.startswith(_COLOR_MAPS):  # the same module as `matplotlib.cm`
        removal = removal_of(f"matplotlib.cm.{name.removeprefix(_COLOR_MAPS)}", is_old_code)
        return removal and removal._replace(old=_COLOR_MAPS + last_part(removal.old))
    package = name.partition(".")[0]
    if package == "distutils" and not is_old_code:
        return None  # setuptools brings it.
    if is_old_code and name in _written()["reused"]:
        return Removal(name, _written()["reused"][name], "")
    names = _names(package if package in _LIBRARIES else "python")
    old = longest_prefix(name, names)
    if old is None:
        return None
    advice = _written()["advice"].get(longest_prefix(old, _written()["advice"]), "")
    if kept_by := _written()["kept_by"].get(longest_prefix(old, _written()["kept_by"])):
        # Both releases are in use, so no spelling is sure to work.
        return Removal(old, "", advice, kept_by) if is_old_code else None
    return Removal(old, names[old], advice)


@cache
def _names(table: str) -> dict[str, str]:
    """From each name that is gone to its replacement, or to ""."""
    surveyed = json.loads((TABLES / "removed" / f"{table}.json").read_bytes())
    written = _written()
    return {
        **_ungrouped(surveyed["modules"]),
        **dict.fromkeys(written["advice"], ""),
        **_ungrouped(written["members"]),
        **written["modules"],
    }


def _ungrouped(modules: dict[str, dict[str, str]]) -> dict[str, str]:
    """The tables go by old module, then by new module. `a=b` is a member that was renamed."""
    names = {}
    for old_module, homes in modules.items():
        for new_module, members in homes.items():
            for member in members.split():
                old, _, new = member.partition("=")
                full = f"{old_module}.{old}".lstrip(".")
                names[full] = new_module and f"{new_module}.{new or old}"
    return names


@cache
def _written() -> Any:
    return json.loads((TABLES / "replacements.json").read_bytes())
