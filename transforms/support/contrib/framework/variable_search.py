"""Finding variables by name. A scope is a regular expression for the start of a name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

import tensorflow.compat.v1 as tf


def get_variables(
    scope: str | tf.VariableScope | None = None,
    suffix: str | None = None,
    collection: str = tf.GraphKeys.GLOBAL_VARIABLES,
) -> list[tf.Variable]:
    pattern = scope.name if isinstance(scope, tf.VariableScope) else scope
    if suffix is not None:
        pattern = f"{pattern or ''}.*{suffix}{'' if ':' in suffix else ':'}"
    return list(tf.get_collection(collection, pattern))


def get_model_variables(scope: str | None = None, suffix: str | None = None) -> list[tf.Variable]:
    return get_variables(scope, suffix, tf.GraphKeys.MODEL_VARIABLES)


def get_local_variables(scope: str | None = None, suffix: str | None = None) -> list[tf.Variable]:
    return get_variables(scope, suffix, tf.GraphKeys.LOCAL_VARIABLES)


def get_trainable_variables(
    scope: str | None = None, suffix: str | None = None
) -> list[tf.Variable]:
    return get_variables(scope, suffix, tf.GraphKeys.TRAINABLE_VARIABLES)


def get_variables_by_suffix(suffix: str, scope: str | None = None) -> list[tf.Variable]:
    return get_variables(scope, suffix)


def get_variables_by_name(given_name: str, scope: str | None = None) -> list[tf.Variable]:
    """The variables whose name, without its scopes, is `given_name`."""
    return get_variables(scope, f"(^|/){given_name}:")


def get_unique_variable(var_op_name: str) -> tf.Variable:
    for candidate in tf.global_variables():
        if candidate.op.name == var_op_name:
            return candidate
    raise ValueError(f"There is no variable named {var_op_name}")


def get_variables_to_restore(
    include: Sequence[str] | None = None, exclude: Sequence[str] | None = None
) -> list[tf.Variable]:
    """The global variables in the scopes `include` (or all), less those in `exclude`."""
    if isinstance(include, str) or isinstance(exclude, str):
        raise TypeError("include and exclude must be lists of scopes")
    scopes = [None] if include is None else include
    excluded = {id(var) for scope in exclude or () for var in get_variables(scope)}
    return [var for scope in scopes for var in get_variables(scope) if id(var) not in excluded]


def filter_variables(
    var_list: Iterable[tf.Variable],
    include_patterns: Sequence[str] | None = None,
    exclude_patterns: Sequence[str] | None = None,
    reg_search: bool = True,
) -> list[tf.Variable]:
    find = re.search if reg_search else re.match

    def matches(var: tf.Variable, patterns: Sequence[str]) -> bool:
        return any(find(pattern, var.name) for pattern in patterns)

    return [
        var
        for var in var_list
        if (include_patterns is None or matches(var, include_patterns))
        and not matches(var, exclude_patterns or ())
    ]
