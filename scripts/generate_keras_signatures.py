"""Generates the table of what Keras 3 takes, and of where Keras 2 took something else.

Run it on the current release, with tf-keras installed:

    python -m scripts.generate_keras_signatures
"""

import functools
import importlib
import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tfcodemod.names.keras import Api, modules_of

_TABLE = Path("transforms/tables/keras_signatures.json")
_ROOTS = {Api.KERAS3: "keras", Api.V2: "tf_keras", Api.V1: "tf_keras.api._v1.keras"}


def signature(thing: Any) -> list[str]:
    """Each parameter as `name`, `name=default`, `*` or `**`."""
    parts: list[str] = []
    is_class = inspect.isclass(thing)
    parameters = inspect.signature(thing.__init__ if is_class else thing).parameters.values()
    for it in list(parameters)[is_class:]:
        if it.kind in (it.VAR_POSITIONAL, it.KEYWORD_ONLY) and "*" not in parts:
            parts.append("*")
        if it.kind is it.VAR_KEYWORD:
            parts.append("**")
        elif it.kind is not it.VAR_POSITIONAL:
            is_plain = isinstance(it.default, str | int | float | tuple | list | None)
            default = repr(it.default) if is_plain else "..."
            parts.append(it.name if it.default is it.empty else f"{it.name}={default}")
    return parts


def signatures(api: Api) -> Iterator[tuple[str, list[str]]]:
    root = importlib.import_module(_ROOTS[api])
    in_keras_2 = modules_of(Api.V2)
    for module, members in sorted(modules_of(api).items()):
        for member in sorted(members) if module in (*in_keras_2, "keras.ops") else ():
            name = f"{module}.{member}"
            thing = functools.reduce(
                lambda it, part: getattr(it, part, None), name.split(".")[1:], root
            )
            if inspect.isclass(thing) or inspect.isfunction(thing):
                yield name, signature(thing)
                if module == "keras.layers" and hasattr(thing, "call"):
                    yield f"{name}.call", signature(thing.call)[1:]


def samples(keras: Any) -> dict[str, list[Any]]:
    """Objects in use, since many attributes are set only then."""
    inputs = keras.Input((2, 2))
    layers = [keras.layers.LSTM(2, return_sequences=True), keras.layers.Dense(2)]
    layers += [keras.layers.Bidirectional(keras.layers.GRU(2, return_sequences=True))]
    stack = keras.Sequential([keras.Input((2, 2)), *layers, keras.layers.BatchNormalization()])
    model = keras.Model(inputs, stack(inputs))
    model.compile("adam", "mse")
    return {
        "Layer": [keras.layers.Layer()],
        "Model": [keras.Model()],
        "layers": [
            model,
            stack,
            *stack.layers,
            keras.layers.LeakyReLU(),
            keras.layers.Embedding(2, 2),
        ],
        "tensor": [inputs],
        "variable": [layers[1].kernel],
        "optimizer": [model.optimizer],
        "metric": [keras.metrics.Mean()],
        "callback": [keras.callbacks.Callback()],
    }


def members(old: Any, new: Any) -> dict[str, dict[str, str]]:
    """What each kind of object has lost and gained, and what can no longer be assigned to."""
    found = {}
    for (kind, olds), news in zip(samples(old).items(), samples(new).values(), strict=True):
        before, after = ({name for it in each for name in dir(it)} for each in (olds, news))
        fixed = {
            name
            for name in after
            if isinstance(it := getattr(type(news[0]), name, None), property) and not it.fset
        }
        parts = {"lost": before - after, "gained": after - before, "fixed": fixed}
        found[kind] = {
            title: " ".join(sorted(name for name in names if name[:2] != "__"))
            for title, names in parts.items()
        }
    return found


def moved_functions() -> dict[str, str]:
    """The names of `compat.v1` whose very object TensorFlow 2 has under another name."""
    tensorflow = importlib.import_module("tensorflow")
    table = json.loads(_TABLE.with_name("tensorflow_public.json").read_bytes())

    def things(api: str, root: Any) -> Iterator[tuple[str, Any]]:
        for module, names in table[api].items():
            for name in names.split() if module.count(".") < 2 else ():
                parts = [*module.split(".")[1:], name]
                thing = functools.reduce(lambda it, part: getattr(it, part, None), parts, root)
                if callable(thing) and "keras" not in (getattr(thing, "__module__", "") or ""):
                    yield f"{module}.{name}", thing

    current = dict(things("current", tensorflow))
    by_object = {id(current[name]): name for name in sorted(current, key=len, reverse=True)}
    return {
        name: by_object[id(thing)]
        for name, thing in things("compat.v1", tensorflow.compat.v1)
        if id(thing) in by_object and current.get(name) is not thing
    }


def main() -> None:
    new, old = (importlib.import_module(_ROOTS[api]) for api in (Api.KERAS3, Api.V2))
    keras3, v2, v1 = (dict(signatures(api)) for api in _ROOTS)
    sections: dict[str, dict[str, Any]] = {
        "keras3": keras3,
        "v2": {name: it for name, it in v2.items() if keras3.get(name, it) != it},
        "v1": {name: it for name, it in v1.items() if name in keras3 and v2.get(name) != it},
        "members": members(old, new),
        "tensorflow": moved_functions(),
    }
    lines = ['"version": 1', f'"from": ["keras {new.__version__}", "tf_keras {old.__version__}"]']
    for title, rows in sections.items():
        body = ",\n".join(f"{json.dumps(name)}: {json.dumps(row)}" for name, row in rows.items())
        lines.append(f'"{title}": {{\n{body}\n}}')
    _TABLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
