"""Where Keras 3 has what Keras 2 had under a name."""

from functools import cache

from tfcodemod.names.dotted import SUPPORT_PACKAGE, canonical, is_under, last_part, longest_prefix
from tfcodemod.names.keras import Api, has, modules_of

from .._tables import changes

_PRIVATE = "keras.src"
_HOMES = "layers models losses metrics initializers regularizers constraints callbacks utils"


def is_of_keras(spelled: str) -> bool:
    """`tf.losses` and the like are Keras's in TensorFlow 2 alone."""
    return is_under(canonical(spelled), "keras") or bool(longest_prefix(spelled, changes("moved")))


@cache
def successor_of(name: str) -> str:
    """A name under `keras` or `tensorflow.keras`. One that has no successor stays as it is."""
    if moved := longest_prefix(name, changes("moved")):
        name = changes("moved")[moved] + name[len(moved) :]
        if moved := longest_prefix(name, changes("moved")):
            name = changes("moved")[moved] + name[len(moved) :]
    if is_under(name, _PRIVATE):
        return _made_public(name)
    if is_under(name, SUPPORT_PACKAGE) or is_under(name, "keras.backend"):
        return name
    is_tied = not has(Api.KERAS3, name) and has(Api.KERAS3_IN_TENSORFLOW, name)
    return f"tensorflow.{name}" if is_tied else name


def _made_public(name: str) -> str:
    """Only for a class: functions of one name in different private modules are unrelated."""
    last = last_part(name)
    homes = (f"keras.{home}" for home in _HOMES.split() if last[0].isupper())
    return next((f"{it}.{last}" for it in homes if last in modules_of(Api.KERAS3)[it]), name)
