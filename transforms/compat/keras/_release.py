"""Which Keras a module was written for."""

import json
from functools import cache
from typing import Any, NamedTuple

from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Module

from ...tables import TABLES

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
    path = TABLES / "keras_changes.json"
    return json.loads(path.read_bytes())[section]


def release_of(module: Module) -> Release | None:
    """None where the module is not part of a Keras 2 program, or has to serve a current one."""
    facts = module.facts
    if not (facts.program_signs & Sign.KERAS and facts.is_only_in_old_programs):
        return None
    imports_plain = bool(facts.program_signs & Sign.STANDALONE_KERAS)
    pinned = facts.latest_keras if imports_plain else None
    if facts.era is Era.TF1_GRAPH and imports_plain:
        is_late = facts.program_signs & Sign.LATE_KERAS or (pinned and pinned >= (2, 3))
        return Release(True, True, (2, 3) if is_late else (2, 2))
    if facts.era.is_tf1:
        return Release(True, False, (1, 15))
    if pinned and pinned <= (2, 3):
        return Release(False, True, pinned)
    return Release(False, False, facts.latest_tensorflow or pinned or _LAST_OF_KERAS_2)


def is_plain(call: Call) -> bool:
    """Whether a call goes to plain `keras`, and not to the one in TensorFlow."""
    return bool(call.reference and call.reference.spelled == call.name)
