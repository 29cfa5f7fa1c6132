"""What is read from the support modules' text is what their trees say."""

import ast
from pathlib import Path

from tfcodemod.transforms import support
from tfcodemod.transforms.libraries._support_sources import public_names, with_dependencies

from tfcodemod.analysis.scopes import names_bound_by

TREES = {file.stem: ast.parse(file.read_bytes()) for file in Path(support.__path__[0]).glob("*.py")}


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
        assert imported <= with_dependencies([module]) <= TREES.keys(), module
