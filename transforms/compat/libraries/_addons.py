"""Which support module has each name of tensorflow-addons."""

import ast
from typing import NamedTuple

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.api import Module, Reference
from tfcodemod.names.dotted import is_under, longest_prefix

from ..copying._support_sources import public_names
from ..keras._release import release_of

ADDONS = "tensorflow_addons"
_MODULES = {
    "activations": ("tfa_activations",),
    "image": ("addons_images",),
    "layers": ("tfa_layers",),
    "losses": ("tfa_losses", "addons_triplets"),
    "metrics": ("tfa_metrics",),
    "optimizers": ("tfa_optimizers",),
    "text": ("addons_text",),
}
# The others are made of Keras 2's classes.
_WITHOUT_KERAS = ("activations", "image", "text")


class Uses(NamedTuple):
    """Each with its `FILE.MEMBER`, or with nothing."""

    imports: dict[Reference, str]
    mentions: dict[Reference, str]  # but for those that an import sees to

    @property
    def can_be_replaced(self) -> bool:
        has_star = any(it.name.endswith("*") for it in self.imports)
        return bool(self.imports) and all(self.mentions.values()) and not has_star


def uses_in(module: Module) -> Uses:
    every = [it for it in module.references if is_under(it.name, ADDONS)]
    if any(module.is_guarded(it.node) for it in every):
        return Uses({}, {})
    imports = {it: _member(it.name, module) for it in every if it.is_import}
    named = {
        alias_name(it.node) for it in imports if imports[it] and isinstance(it.node, ast.alias)
    }
    mentions = (it for it in every if not it.is_import and _root(it.node) not in named)
    return Uses(imports, {it: _member(it.name, module) for it in mentions})


def _member(name: str, module: Module) -> str:
    """A name may go through the file that defined it."""
    area = (longest_prefix(name, {f"{ADDONS}.{it}" for it in _MODULES}) or "").partition(".")[2]
    if not area or not (area in _WITHOUT_KERAS or release_of(module)):
        return ""
    member = name.rpartition(".")[2]
    return next((f"{file}.{member}" for file in _MODULES[area] if member in public_names(file)), "")


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
