"""The classes of node that came after Python 3.10: the host's own, or else ours of that shape."""

import ast
from typing import Any


def _node_class(name: str, base: type, fields: str) -> Any:
    return getattr(ast, name, None) or type(name, (base,), {"_fields": tuple(fields.split())})


TryStar = _node_class("TryStar", ast.stmt, "body handlers orelse finalbody")
TypeAlias = _node_class("TypeAlias", ast.stmt, "name type_params value")
TypeVar = _node_class("TypeVar", ast.AST, "name bound")
TypeVarTuple = _node_class("TypeVarTuple", ast.AST, "name")
ParamSpec = _node_class("ParamSpec", ast.AST, "name")
TemplateStr = _node_class("TemplateStr", ast.expr, "values")
Interpolation = _node_class("Interpolation", ast.expr, "value str conversion format_spec")


def recast(node: ast.AST, kind: type, **fields: object) -> None:
    """Makes a node one of another class, where it stands in its tree."""
    node.__class__ = kind
    vars(node).update(fields)


def add_field(node: ast.AST, name: str, value: object) -> None:
    """Gives a node a field that its class may lack on this host, so that walks find it."""
    vars(node).update({name: value, "_fields": tuple(dict.fromkeys((*node._fields, name)))})
