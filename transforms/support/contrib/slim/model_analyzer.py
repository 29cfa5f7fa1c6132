"""Counting and listing the sizes of a model's variables and operations."""

from __future__ import annotations

from collections.abc import Iterable

import tensorflow.compat.v1 as tf


def tensor_description(var: tf.Tensor) -> str:
    sizes = "x".join("?" if size is None else str(size) for size in var.shape.as_list())
    return f"({var.dtype.name} {sizes})"


def _print_heading(text: str) -> None:
    print("-" * 9, text, "-" * 9, sep="\n")


def analyze_vars(variables: Iterable[tf.Variable], print_info: bool = False) -> tuple[int, int]:
    """The number of elements and the number of bytes."""
    counted = [(var, var.shape.num_elements() or 0) for var in variables]
    elements = sum(count for _, count in counted)
    size = sum(count * var.dtype.size for var, count in counted)
    if print_info:
        _print_heading("Variables: name (type shape) [size]")
        for var, count in counted:
            print(var.name, tensor_description(var), f"[{count}, bytes: {count * var.dtype.size}]")
        print(f"Total size of variables: {elements}\nTotal bytes of variables: {size}")
    return elements, size


def analyze_ops(graph: tf.Graph, print_info: bool = False) -> int:
    """The number of elements in all outputs whose shape is known."""
    if print_info:
        _print_heading("Operations: name -> (type shapes) [size]")
    total = 0
    for operation in graph.get_operations():
        count = sum(output.shape.num_elements() or 0 for output in operation.outputs)
        total += count
        if print_info:
            shapes = ", ".join(map(tensor_description, operation.outputs))
            print(operation.name, "\t->", shapes, f"[{count}]")
    return total
