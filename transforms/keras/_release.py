"""Which Keras a module was written for."""

import json
import posixpath
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tfcodemod.analysis.facts import Era
from tfcodemod.analysis.pins import pinned_version, pins_of_notebook
from tfcodemod.analysis.usage import Sign
from tfcodemod.rule.module import Module
from tfcodemod.rule.views import Call

_PIN_FILES = ("requirements.txt", "setup.py", "setup.cfg", "pyproject.toml", "environment.yml")
# For code that reaches into `tf_keras.src`. The support module `keras_patching` checks the same.
TESTED_KERAS = "tf-keras<2.23"
_LAST_OF_KERAS_2 = (2, 15)


class Release(NamedTuple):
    """`version` is standalone Keras's, or else TensorFlow's; the latest that it can have been."""

    on_tensorflow_1: bool
    is_standalone: bool  # up to 2.3. Later, `keras` and `tf.keras` were one
    version: tuple[int, int]

    @property
    def is_standalone_graph(self) -> bool:
        return self.is_standalone and self.on_tensorflow_1


@cache
def changes(section: str) -> Any:
    path = Path(__file__).parent.parent / "tables" / "keras_changes.json"
    return json.loads(path.read_bytes())[section]


@lru_cache(maxsize=1)
def release_of(module: Module) -> Release | None:
    """None where the module is not part of a Keras 2 program, or has to serve a current one."""
    facts = module.facts
    is_old = bool(facts.program_eras) and Era.CURRENT not in facts.program_eras
    if not (is_old and facts.program_signs & Sign.KERAS):
        return None
    imports_plain = bool(facts.program_signs & Sign.STANDALONE_KERAS)
    pinned = _pinned(module, "keras") if imports_plain else None
    if facts.era is Era.TF1_GRAPH and imports_plain:
        is_late = facts.program_signs & Sign.LATE_KERAS or (pinned and pinned >= (2, 3))
        return Release(True, True, (2, 3) if is_late else (2, 2))
    if facts.era.is_tf1:
        return Release(True, False, (1, 15))
    if pinned and pinned <= (2, 3):
        return Release(False, True, pinned)
    return Release(False, False, _pinned(module, "tensorflow") or pinned or _LAST_OF_KERAS_2)


def is_plain(call: Call) -> bool:
    """Whether a call goes to plain `keras`, and not to the one in TensorFlow."""
    return bool(call.reference and call.reference.spelled == call.name)


def _pinned(module: Module, package: str) -> tuple[int, int] | None:
    """By the module's own commands, or the nearest file above it that pins the package."""
    above = [
        (path, file)
        for name in _PIN_FILES
        for path, file in zip(module.project.files_named(name), module.locate(name), strict=True)
        if module.path.startswith(posixpath.join(posixpath.dirname(path), "")) and file.is_file()
    ]
    above.sort(key=lambda found: -found[0].count("/"))
    texts = [pins_of_notebook(magic.text for magic in module.source.magics)]
    texts += (file.read_text("utf-8", "replace") for _, file in above)
    return next(filter(None, (pinned_version(text, package) for text in texts)), None)
