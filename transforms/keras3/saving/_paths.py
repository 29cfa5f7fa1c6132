"""Which format Keras 2 chose for a path."""

import ast
from enum import Enum

from tfcodemod.analysis.values.kinds import UNKNOWN_TEXT, Kind
from tfcodemod.api import Module

from ..training._program import program_of

_SUFFIXES = (".weights.h5", ".hdf5", ".keras")


class Ending(Enum):
    WEIGHTS = ".weights.h5"
    H5 = ".h5"
    HDF5 = ".hdf5"
    KERAS = ".keras"
    OTHER = "other"
    UNKNOWN = "unknown"


def ending_of(path: ast.expr, module: Module) -> Ending:
    if isinstance(path, ast.Call) and module.name_of(path.func).endswith("latest_checkpoint"):
        return Ending.OTHER
    values = [value for value in module.values_of(path) if value.kind is not Kind.NONE]
    endings = {
        _ending(value.name) if value.kind in (Kind.STRING, Kind.PATH) else Ending.UNKNOWN
        for value in values
    }
    return endings.pop() if len(endings) == 1 else Ending.UNKNOWN


def _ending(text: str) -> Ending:
    known = text.rpartition(UNKNOWN_TEXT)[2]
    found = next((it for it in Ending if it.value[0] == "." and known.endswith(it.value)), None)
    could_fit = known != text and any(suffix.endswith(known) for suffix in _SUFFIXES)
    return found or (Ending.UNKNOWN if could_fit or known == "many" else Ending.OTHER)


def is_hdf5(ending: Ending, module: Module) -> bool:
    """Whether Keras 2 certainly used its HDF5 layout."""
    program = program_of(module)
    is_old = program.is_on_tensorflow_1 and ending in (Ending.WEIGHTS, Ending.KERAS)
    return bool(program.standalone) or is_old or ending in (Ending.H5, Ending.HDF5)


def weights_writer(ending: Ending, module: Module) -> str:
    """The helper that writes weights under such a name. Nothing where Keras 3 does that itself."""
    if ending is Ending.WEIGHTS:
        return ""
    if is_hdf5(ending, module) or ending is Ending.KERAS:
        return "weight_files.save"
    return "checkpoints.save" if ending is Ending.OTHER else "any_weights.save_weights"


def model_writer(ending: Ending, module: Module) -> str:
    """The same for a whole model. Keras 3 cannot always load the HDF5 models that it writes."""
    is_loaded = bool(module.project.modules_that("call", "load_model"))
    if ending in (Ending.H5, Ending.HDF5, Ending.WEIGHTS) and not is_loaded:
        return ""
    if is_hdf5(ending, module):
        return "model_files.save_hdf5"
    is_plain = ending is Ending.KERAS and not has_own_layers(module)
    return "" if is_plain else "model_files.save_model"


def is_passed_to(method: str, path: ast.expr | None, module: Module) -> bool:
    """Whether a call in this module is given a path that is written the same."""
    given = (module.call(it).argument(0, "filepath") for it in module.calls_named(method))
    return path is not None and any(it and ast.dump(it) == ast.dump(path) for it in given)


def has_own_layers(module: Module) -> bool:
    program = program_of(module)
    return "DenseFeatures" in program.words or any(program.subclasses("Layer", module))
