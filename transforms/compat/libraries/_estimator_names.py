"""Where Estimator was in TensorFlow, and where it is now."""

from tfcodemod.api import Reference
from tfcodemod.names.dotted import longest_prefix

PUBLIC = "tensorflow.estimator"
PACKAGE = "tensorflow_estimator"
SETUP = "estimator_setup"
REQUIREMENTS = ("tensorflow-estimator==2.15.0", "tensorflow<2.23")

_SOURCES = f"{PACKAGE}.python.estimator"
_TPU_MODULES = "_tpu_estimator_embedding error_handling tpu_config tpu_context tpu_estimator util"
PRIVATE_MODULES = {
    "tensorflow.python.estimator": _SOURCES,
    **{f"tensorflow.python.tpu.{name}": f"{_SOURCES}.tpu.{name}" for name in _TPU_MODULES.split()},
}


def support_module_for(reference: Reference) -> str:
    return "tf_estimator" if reference.on_v1 else "tf_estimator_v2"


def name_in_package(reference: Reference) -> str:
    if old := longest_prefix(reference.name, PRIVATE_MODULES):
        return PRIVATE_MODULES[old] + reference.name.removeprefix(old)
    version = "_v1" if reference.on_v1 else "_v2"
    return f"{_SOURCES}.api.{version}.estimator{reference.name.removeprefix(PUBLIC)}"


def is_constant(name: str) -> bool:
    return "ModeKeys" in name.split(".")


def is_withdrawn(name: str) -> bool:
    """Whether the package's last release lacks it."""
    return ".BoostedTrees" in name or ".boosted_trees" in name
