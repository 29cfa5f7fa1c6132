import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Fix, Module, rule
from tfcodemod.names.dotted import is_under

_DISTRIBUTIONS = "tensorflow.contrib.distributions"
_DISTRIBUTION_METHODS = {
    "log_pdf": "log_prob",
    "log_pmf": "log_prob",
    "pdf": "prob",
    "pmf": "prob",
    "std": "stddev",
}


@rule("contrib-method", methods={"map"})
def update_dataset_map(call: Call, module: Module) -> Iterator[Finding]:
    """Methods of `tf.contrib`'s datasets and distributions get their later names and arguments.

    `Dataset.map` took `num_threads` and `output_buffer_size`, which became `num_parallel_calls`
    and a `prefetch`. A distribution's `pdf`, `pmf` and `std` became `prob` and `stddev`.
    """
    threads, buffer = call.keyword("num_threads"), call.keyword("output_buffer_size")
    if not (module.era.is_tf1 and (threads or buffer)):
        return
    kinds = module.kinds_of(call.receiver)
    if not kinds <= {Kind.DATASET, Kind.UNKNOWN}:
        return
    parts: list[Fix] = []
    if threads:
        parts.append(Fix.of(module.rename_keyword(threads, "num_parallel_calls")))
    if buffer:
        parts.append(_as_prefetch(buffer, call, module))
    message = "`Dataset.map` now takes `num_parallel_calls`, and leaves buffering to `prefetch`"
    # No other well-known `map` has an `output_buffer_size`.
    if Kind.DATASET in kinds or (buffer and not module.inference.modules_that("define", "map")):
        yield module.safe(call.node, message, parts)
    else:
        guess = f"{message}; {module.code(call.receiver)} is taken to be a Dataset"
        yield module.unsafe(call.node, guess, parts)


@update_dataset_map.also(methods=set(_DISTRIBUTION_METHODS))
def rename_distribution_method(call: Call, module: Module) -> Iterator[Finding]:
    if not module.era.is_tf1:
        return
    makers = [value.name for value in module.values_of(call.receiver) if value.name]
    if makers and all(is_under(maker, _DISTRIBUTIONS) for maker in makers):
        name = _DISTRIBUTION_METHODS[call.method]
        fix = module.rename_attribute(call.attribute, name)
        yield module.safe(call.node, f"a distribution's `{call.method}` is now `{name}`", fix)


def _as_prefetch(buffer: ast.keyword, call: Call, module: Module) -> Fix:
    removal = module.remove_argument(call.node, buffer)
    if isinstance(buffer.value, ast.Constant) and buffer.value.value is None:
        return Fix.of(removal)
    size = module.text_of(buffer.value)
    return Fix.of(removal, module.append_to(call.node, f".prefetch({size})"))
