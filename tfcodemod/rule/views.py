"""What rules are handed: a call, or a mention of a library's name."""

import ast
from dataclasses import dataclass

from tfcodemod.names.dotted import canonical
from tfcodemod.names.own_output import stands_for


@dataclass(frozen=True)
class Reference:
    """The longest chain such as `tf.nn.relu`, or one imported item, that names a library's thing.

    `spelled` is its full name by the path that the code takes, such as
    `tensorflow.compat.v1.keras.Input`; `name` is the canonical one, `keras.Input`.
    """

    node: ast.expr | ast.alias
    name: str
    spelled: str
    on_v1: bool  # it goes through `compat.v1`, now or once the imports are migrated

    @property
    def meaning(self) -> str:
        """`name`, or the old name that one of `tf_legacy` stands for. Rules subscribe by `name`."""
        return stands_for(self.name)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.alias)

    def part(self, prefix: str) -> ast.expr | None:
        """The part of the chain that stands for a canonical `prefix` of its name.

        None where an import or an alias hides it; it then has a Reference of its own there.
        """
        node, spelled = self.node, self.spelled
        while canonical(spelled) != prefix:
            if not isinstance(node, ast.Attribute):
                return None
            node, spelled = node.value, spelled.rpartition(".")[0]
        return None if isinstance(node, ast.alias) else node


@dataclass(frozen=True)
class Call:
    node: ast.Call
    reference: Reference | None  # where a library's function or class is called by name
    is_discarded: bool

    @property
    def name(self) -> str:
        return self.reference.meaning if self.reference else ""

    @property
    def attribute(self) -> ast.Attribute:
        """The `receiver.method` of a method call."""
        assert isinstance(self.node.func, ast.Attribute)
        return self.node.func

    @property
    def method(self) -> str:
        return self.node.func.attr if isinstance(self.node.func, ast.Attribute) else ""

    @property
    def receiver(self) -> ast.expr:
        return self.attribute.value

    @property
    def has_hidden_arguments(self) -> bool:
        """Whether `*args` or `**kwargs` may pass more than is written."""
        starred = any(isinstance(argument, ast.Starred) for argument in self.node.args)
        return starred or any(keyword.arg is None for keyword in self.node.keywords)

    def keyword(self, name: str) -> ast.keyword | None:
        return next((keyword for keyword in self.node.keywords if keyword.arg == name), None)

    def argument(self, position: int | None, keyword: str = "") -> ast.expr | None:
        if position is not None and position < len(self.node.args):
            leading = self.node.args[: position + 1]
            if not any(isinstance(argument, ast.Starred) for argument in leading):
                return leading[-1]
        found = self.keyword(keyword)
        return found.value if found else None
