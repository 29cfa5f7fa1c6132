import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from ._estimator_names import PACKAGE, PRIVATE_MODULES, PUBLIC, is_withdrawn

# Under its new names too, so that a finding outlives the migration.
_ESTIMATOR = {
    PUBLIC,
    PACKAGE,
    *PRIVATE_MODULES,
    "tensorflow.contrib.tpu",
    *(f"{SUPPORT_PACKAGE}.{name}" for name in ("contrib_tpu", "tf_estimator", "tf_estimator_v2")),
}
_USE_TPU_POSITION = 4
_OVER_WORKERS = (
    "CollectiveAllReduceStrategy",
    "MultiWorkerMirroredStrategy",
    "ParameterServerStrategy",
)
_NO_TREES = (
    "the boosted trees have left Estimator and TensorFlow: use the `ydf` package or XGBoost, "
    "and train the model again"
)
_NO_TPU = (
    "`TPUEstimator` no longer runs on a TPU: pass `use_tpu=False` for a CPU or GPU, "
    "or move the model to `tf.distribute.TPUStrategy`"
)
_NO_TPU_EMBEDDING = "Estimator's TPU embeddings are gone: use `tf.feature_column.embedding_column`"
_NO_WORKERS = (
    "Estimator no longer runs a strategy over several workers: use `MirroredStrategy` on one "
    "machine, or no strategy and parameter servers in `TF_CONFIG`"
)


@rule("estimator-limits", calls=_ESTIMATOR)
def report_what_estimator_lost(call: Call, module: Module) -> Iterator[Finding]:
    """Reports what Estimator can no longer do: TPUs, strategies over workers, boosted trees.

    These relied on parts of TensorFlow that are gone. Where a flag decides, nothing is reported,
    and the migrated program stops with an error that names the feature.
    """
    name = last_part(call.name)
    if name == "TPUEstimator" and _always_uses_tpu(call):
        yield module.manual(call.node, _NO_TPU)
    elif name == "EmbeddingConfigSpec":
        yield module.manual(call.node, _NO_TPU_EMBEDDING)
    elif name == "RunConfig":
        for keyword in call.node.keywords:
            if _spans_workers(keyword, module):
                yield module.manual(keyword, _NO_WORKERS)


@report_what_estimator_lost.also(references={PUBLIC, PACKAGE, *PRIVATE_MODULES})
def report_boosted_trees(reference: Reference, module: Module) -> Iterator[Finding]:
    if is_withdrawn(reference.name):
        yield module.manual(reference.node, _NO_TREES)


def _always_uses_tpu(call: Call) -> bool:
    if use_tpu := call.argument(_USE_TPU_POSITION, "use_tpu"):
        return isinstance(use_tpu, ast.Constant) and bool(use_tpu.value)
    return not call.has_hidden_arguments


def _spans_workers(keyword: ast.keyword, module: Module) -> bool:
    if keyword.arg == "experimental_distribute":
        return not isinstance(keyword.value, ast.Constant)
    return keyword.arg in ("train_distribute", "eval_distribute") and any(
        isinstance(value, ast.Call) and module.name_of(value.func).endswith(_OVER_WORKERS)
        for value in module.uses_of(keyword.value)
    )
