"""What has become of each of TensorFlow's names."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tfcodemod.names.dotted import V1, V2, canonical, is_under, longest_prefix, prefixes

from ._tables import (
    changes,
    is_attribute_only,
    is_private,
    missing_part,
    missing_private_part,
    parent_of,
    private_successor,
    renames,
)

# Other rules replace these, or report them.
_ELSEWHERE = frozenset(
    f"tensorflow.{name}"
    for name in (
        "contrib estimator examples keras models.rnn.seq2seq nn.seq2seq python.estimator "
        "python.keras python.ops.rnn.rnn_cell_impl python.ops.rnn_cell python.ops.rnn_cell_impl "
        "python.ops.seq2seq python.tpu._tpu_estimator_embedding python.tpu.error_handling "
        "python.tpu.tpu_config python.tpu.tpu_context python.tpu.tpu_estimator python.tpu.util"
    ).split()
)
# The converter's inner modules lie among its public names, and no table lists them.
_UNLISTED = frozenset(f"tensorflow.lite.{name}" for name in ("python", "toco", "tools"))
_HIDDEN_OP = re.compile(r"(\.gen_\w+_ops\.)_(?=\w+$)")
_PRIVATE_ADVICE = "It was private to TensorFlow: write what it did with the public API."
_PUBLIC_ADVICE = "Check its spelling, and whether it came from a modified TensorFlow."


class Change(Enum):
    RENAMED = auto()
    OTHER_API = auto()  # only `compat.v1` has it, or only today's API
    REPLACED = auto()  # a private name that now stands for something else
    PUBLISHED = auto()  # a private name that works, and has a public twin
    GONE = auto()
    UNKNOWN = auto()  # no release that we know had it


class Fate(NamedTuple):
    """`name` is the start of a dotted name. `target` spells its API, and is empty if it is gone."""

    change: Change
    name: str
    target: str = ""
    advice: str = ""


def is_elsewhere(name: str) -> bool:
    return bool(longest_prefix(name, _ELSEWHERE))


@lru_cache(maxsize=16384)
def fate_of(name: str, on_v1: bool) -> Fate | None:
    """None for a name that works as it is, or is not ours to judge."""
    if not name.startswith("tensorflow.") or is_elsewhere(name) or longest_prefix(name, _UNLISTED):
        return None
    if old := longest_prefix(name, renames()):
        return _renamed(old, name)
    return _private(name) if is_private(name) else _public(name, on_v1)


def _renamed(old: str, name: str) -> Fate:
    target = renames()[old]
    # A member of a module that moved may have moved on.
    further = fate_of(canonical(target) + name[len(old) :], True)
    if further and further.name != canonical(target):
        return further._replace(name=old + further.name[len(canonical(target)) :])
    return Fate(Change.RENAMED, old, target)


def _public(name: str, on_v1: bool) -> Fate | None:
    missing = missing_part(name, "compat.v1" if on_v1 else "current")
    if missing and not missing_part(name, "current" if on_v1 else "compat.v1"):
        return Fate(Change.OTHER_API, missing, (V2 if on_v1 else V1) + missing[len("tensorflow") :])
    advised = longest_prefix(name, changes("advice"))
    if advised and "._" in advised:
        missing = advised
    if missing is None:
        return None
    missing = max(missing, missing_part(name, "compat.v1") or "", key=len)
    if advised:
        return Fate(Change.GONE, missing, advice=changes("advice")[advised])
    return Fate(Change.UNKNOWN, missing, advice=_PUBLIC_ADVICE)


def _private(name: str) -> Fate | None:
    for prefix in prefixes(name):
        if target := private_successor(prefix, "moved"):
            return Fate(Change.RENAMED, prefix, target)
        if target := private_successor(prefix, "changed"):
            return Fate(Change.REPLACED, prefix, target)
        if target := private_successor(prefix, "public"):
            return Fate(Change.PUBLISHED, prefix, target)
    if missing := missing_private_part(name):
        # In early releases, the wrappers of hidden ops began with an underscore.
        unhidden = _HIDDEN_OP.sub(r"\1", missing)
        if unhidden != missing and not missing_private_part(unhidden):
            further = _private(unhidden)
            return Fate(Change.RENAMED, missing, further.target if further else unhidden)
        return Fate(Change.GONE, missing, advice=changes("advice").get(missing, _PRIVATE_ADVICE))
    return None


def can_import(target: str) -> bool:
    """Whether `from MODULE import LAST` gives what this name stands for."""
    return not (is_under(target, V1) and is_attribute_only(canonical(parent_of(target))))
