"""Whether an attribute or an item can be assigned to. None means that we cannot tell."""

import ast
import re

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.classes import SELF, bases_of, descendants, lineage
from tfcodemod.analysis.values.kinds import Value
from tfcodemod.api import Kind, Module
from tfcodemod.knowledge.python import NAMED_TUPLE

_FROZEN = re.compile(r"\bfrozen *= *True|\bfrozen(\(|$)|\bstruct\.dataclass")
_CHANGES_NOTHING = re.compile(
    r"(dataclasses\.)?dataclass\b|attrs?\.(s|attrs|define|mutable)\b|[\w.]*(register|export)"
)
_READ_ONLY_BASE = re.compile(r".*\.(NamedTuple|tuple|\w*ExtensionType|PyTreeNode|\w*Enum)")
_PLAIN_BASE = re.compile(
    r"builtins\.(object|dict|list)|abc\.ABC|(types|argparse)\.\w*Namespace|unittest\.TestCase"
    r"|keras\..*|tensorflow\..*(Module|Cell|Layer|Decoder|Helper|TestCase)"
)


def is_assignable(module: Module, target: ast.expr) -> bool | None:
    # It is about to be evaluated twice.
    if any(isinstance(part, ast.Call | ast.NamedExpr | ast.Await) for part in ast.walk(target)):
        return False
    if isinstance(target, ast.Subscript):
        # A property may make its list anew each time.
        is_kept = not isinstance(target.value, ast.Attribute) or not any(
            _is_computed(module, class_, target.value.attr)
            for owner in module.values_of(target.value.value)
            for class_ in _classes_of(module, owner)
        )
        return is_kept and module.kinds_of(target.value) <= {Kind.LIST, Kind.DICT}
    if not isinstance(target, ast.Attribute):
        return False
    owners = (owner for owner in module.values_of(target.value) if owner.kind is not Kind.NONE)
    answers = {_takes(module, owner, target.attr) for owner in owners} or {None}
    if False in answers:
        return False
    return None not in answers or _is_assigned_nearby(module, target) or None


def _takes(module: Module, owner: Value, name: str) -> bool | None:
    if owner.kind is Kind.TUPLE or owner.name == NAMED_TUPLE:
        return False
    if owner.kind in (Kind.MODULE, Kind.LAYER, Kind.MODEL) or _PLAIN_BASE.fullmatch(owner.name):
        return True
    classes = _classes_of(module, owner)
    is_plain = bool(classes)
    for class_ in classes:
        record, bases = module.inference.class_(class_), bases_of(module.inference, class_)
        libraries = [base.name for base in bases if base.kind is not Kind.CLASS]
        if (
            _is_computed(module, class_, name)
            or any(map(_FROZEN.search, record["options"]))
            or any(base == NAMED_TUPLE or _READ_ONLY_BASE.fullmatch(base) for base in libraries)
        ):
            return False
        is_plain &= (
            all(map(_PLAIN_BASE.fullmatch, libraries))
            and all(map(_CHANGES_NOTHING.match, record["options"]))
            and not {"__setattr__", "__getattr__", "__slots__"} & record["members"].keys()
        )
    return is_plain or None


def _classes_of(module: Module, owner: Value) -> list[Ref]:
    if owner.kind not in (Kind.INSTANCE, Kind.CLASS) or not owner.at:
        return []
    below = descendants(module.inference, owner.at) if owner.name == SELF else []
    return lineage(module.inference, owner.at) + below


def _is_computed(module: Module, class_: Ref, name: str) -> bool:
    """Whether it is a property, by a decorator or by a call."""
    inference = module.inference
    members = (Ref(class_.path, term) for term in inference.class_(class_)["members"].get(name, ()))
    return any(
        inference.term(member)[0] == "function"
        or (
            inference.term(member)[0] == "call"
            and inference.site(member).name == "builtins.property"
        )
        for member in members
    )


def _is_assigned_nearby(module: Module, target: ast.Attribute) -> bool:
    """Whether the code itself assigns to this attribute of the very same object."""
    owners = module.uses_of(target.value)
    return any(
        isinstance(other := module.parent(owner), ast.Attribute)
        and other.attr == target.attr
        and isinstance(other.ctx, ast.Store)
        for owner in owners
    )
