"""What is read from the support modules' text is what their trees say."""

import ast

from tfcodemod.transforms.compat.copying._support_sources import (
    imports_in,
    public_names,
    support_modules,
    text_of,
)

from tfcodemod.analysis.flow.scopes import names_bound_by

TREES = {module: ast.parse(text_of(module)) for module in support_modules()}


def test_no_two_folders_have_a_module_of_one_name():
    files = list(support_modules()["__init__"].parent.rglob("[!_]*.py"))
    assert len(files) == len(TREES) - 1
    assert not {file.parent.name for file in files} & TREES.keys()


def test_public_names():
    for module, tree in TREES.items():
        own = (node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom))
        names = {name for node in own for name in names_bound_by(node)}
        if "__all__" not in names:
            assert set(public_names(module)) == {n for n in names if n[0] != "_"}, module


def test_dependencies():
    for module, tree in TREES.items():
        imports = (node for node in ast.walk(tree) if getattr(node, "level", 0))
        imported = {node.module or alias.name for node in imports for alias in node.names}
        assert imported == imports_in(text_of(module)).keys() <= TREES.keys(), module
