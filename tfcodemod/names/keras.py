"""Which names each Keras has, by a table that is generated from real installs."""

import json
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from tfcodemod.names.dotted import canonical, is_under
from tfcodemod.names.own_output import stands_for

# What `import *` took from standalone Keras's modules besides their own names.
_LEAKED = {
    "K": "keras.backend",
    "np": "numpy",
    "tf": "tensorflow",
    "InputSpec": "keras.layers.InputSpec",
    "Layer": "keras.layers.Layer",
    **{
        name: f"keras.{name}"
        for name in ("activations", "constraints", "initializers", "regularizers")
    },
}


class Api(str, Enum):
    STANDALONE = "standalone"  # Keras 2.2 and 2.3
    TENSORFLOW1 = "tensorflow1"  # tf.keras of 1.15
    V1 = "v1"  # today's tensorflow.compat.v1.keras, on tf-keras
    V2 = "v2"  # today's tensorflow.keras, on tf-keras
    PRIVATE = "private"  # what the modules under tf_keras.src define
    KERAS3 = "keras3"
    KERAS3_IN_TENSORFLOW = "keras3_in_tensorflow"  # it keeps more of the old names


@cache
def modules_of(api: Api) -> Mapping[str, frozenset[str]]:
    """Each module, by its canonical name, with its members."""
    return {module: frozenset(names.split()) for module, names in _table()[api.value].items()}


@cache
def _table() -> Any:
    return json.loads(Path(__file__).with_name("keras_names.json").read_bytes())


def missing_from(api: Api, name: str) -> str:
    """The first prefix of a canonical name that `api` lacks, if any. Classes are opaque."""
    modules = modules_of(api)
    known, *parts = name.split(".")
    for part in parts:
        if known not in modules or part in ("__file__", "__name__", "__path__"):
            break
        if part not in modules[known]:
            return f"{known}.{part}"
        known = f"{known}.{part}"
    return ""


def has(api: Api, name: str) -> bool:
    return not missing_from(api, name)


def starred_name(stars: Iterable[str], name: str) -> tuple[str, str] | None:
    """Which of the modules `stars` gives `name` to `import *`, and that thing's full name."""
    of_keras = [star for star in stars if is_under(canonical(stands_for(star)), "keras")]
    for star in of_keras:
        apis = (Api.STANDALONE, Api.V1, Api.V2)
        if any(name in modules_of(api).get(canonical(stands_for(star)), ()) for api in apis):
            return star, f"{star}.{name}"
    standalone = next((star for star in of_keras if is_under(star, "keras")), None)
    return (standalone, _LEAKED[name]) if standalone and name in _LEAKED else None
