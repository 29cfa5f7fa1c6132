"""Whether the saved models that a project ships can be rebuilt."""

import ast
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tfcodemod.api import Module
from tfcodemod.names.keras import Api, modules_of

from ...compat.copying._support_sources import constant_of

_OLD_CODE = re.compile(
    rb'"class_name": "(SlicingOpLambda|TensorFlowOpLayer|CuDNN\w+|LocallyConnected\w+|Merge)"'
    rb'|"function_type": "(lambda)"'
)
_OPERATION = re.compile(
    rb'"TFOpLambda", "config": \{[^{}]*"function": "(?:math\.|nn\.)?(?:reduce_)?([\w.]+)"'
)
_CLASS = re.compile(rb'"class_name": "(?:Custom>)?([^"]+)"')
# A class's module, as the protocols before and since 4 write it.
_PICKLED = re.compile(
    rb"(?s)\x80[\x02-\x05].*?(c|\x8c.)(tensorflow\.python\.|tf_)?keras\.[a-z_.]+[\n\x94]"
)
_GRAPHS = ("Sequential", "Functional", "Model")
_OF_THE_FORMAT = "__tuple__ TensorShape TypeSpec TFOpLambda Functional Policy"
_MOST_BYTES_READ = 4_000_000


def _name(path: ast.expr, module: Module) -> str:
    return posixpath.basename(str(module.literal_of(path) or "").rstrip("/"))


def _start_of(file: Path) -> bytes:
    with file.open("rb") as data:
        return data.read(_MOST_BYTES_READ)


def _old_code(data: bytes, name: str) -> str:
    same = " ".join(constant_of("model_files", it) for it in ("_OF_ELEMENTS", "_OTHER_OPS"))
    known = {*constant_of("model_files", "_OPS"), *same.split()}
    for operation in (it.decode() for it in _OPERATION.findall(data)):
        if operation not in known:
            return f"`{name}` holds the operation `{operation}`, which is no layer now"
    found = _OLD_CODE.search(data)
    return f"`{name}` holds a `{(found[1] or found[2]).decode()}`, which is gone" if found else ""


def fault_of_file(path: ast.expr, module: Module) -> str:
    name = _name(path, module)
    for start in map(_start_of, module.locate(name) if name else ()):
        if start.startswith(b"PK") and b'"keras_version": "2' in start:
            return "Keras 3 cannot load most `.keras` files of Keras 2"
        if b'"W_regularizer"' in start:
            return f"`{name}` is of Keras 1, whose layers had other arguments"
        if fault := _old_code(start, name):
            return fault
    return ""


def pickled_keras(names: Iterable[str], module: Module) -> str:
    """The first of these files that is a pickle of Keras's objects."""
    files = (it for name in sorted(names) for it in module.locate(posixpath.basename(name)))
    return next((it.name for it in files if _PICKLED.match(_start_of(it))), "")


def saved_models_at(path: ast.expr, module: Module) -> list[Path]:
    """The folders that the path can mean."""
    name = _name(path, module)
    return [it.parent for it in module.locate("saved_model.pb") if name in ("", it.parent.name)]


def fault_of_saved_model(folder: Path, has_custom_objects: bool) -> str:
    """Before TensorFlow 2.5, the description was part of the graph's file."""
    file = folder / "keras_metadata.pb"
    data = _start_of(file if file.is_file() else folder / "saved_model.pb")
    data = data.partition(b"_tf_keras_")[2]
    classes = [name.decode(errors="replace") for name in _CLASS.findall(data)]
    if not classes or classes[0] not in _GRAPHS:
        return f"the SavedModel `{folder.name}` describes no `Sequential` or functional model"
    if (own := sorted({*classes} - _known_classes())) and not has_custom_objects:
        return f"the SavedModel `{folder.name}` holds a `{own[0]}`, which Keras 3 lacks"
    return _old_code(data, folder.name)


@cache
def _known_classes() -> set[str]:
    return set(_OF_THE_FORMAT.split()).union(*modules_of(Api.KERAS3).values())
