"""Keras 1 counted an epoch in samples, and Keras 2 in batches."""

import ast

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Module


def steps_per_epoch(call: Call, samples: ast.keyword, module: Module) -> Finding:
    """Keras 2 divided by the generator's `batch_size`, where it had one."""
    message = "`samples_per_epoch` is now `steps_per_epoch`, which counts batches"
    rename = module.rename_keyword(samples, "steps_per_epoch")
    generator = call.argument(0, "generator")
    if generator and module.kind_of(generator) is Kind.GENERATOR:
        return module.safe(samples, message, rename)
    size = _batch_size(generator, module)
    if size is None:
        guess = "the generator is taken to have no `batch_size`"
        return module.unsafe(samples, f"{message}; {guess}", rename)
    is_simple = not isinstance(samples.value, ast.BinOp | ast.IfExp | ast.BoolOp)
    opening, closing = ("", "") if is_simple else ("(", ")")
    return module.safe(
        samples, message, rename, module.wrap(samples.value, opening, f"{closing} // {size}")
    )


def _batch_size(generator: ast.expr | None, module: Module) -> str | None:
    if isinstance(generator, ast.Name | ast.Attribute):
        return f'getattr({module.text_of(generator)}, "batch_size", 1)'
    if isinstance(generator, ast.Call) and (made := module.call(generator)).method.startswith(
        "flow"
    ):
        size = made.argument(2 if made.method == "flow" else None, "batch_size")
        if size is None:
            return None if made.has_hidden_arguments else "32"
        text = module.text_of(size)
        return text if isinstance(size, ast.Name | ast.Attribute | ast.Constant) else f"({text})"
    return None
