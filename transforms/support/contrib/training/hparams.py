"""`tf.contrib.training.HParams`: named settings that keep the type they started with."""

from __future__ import annotations

import json
from collections.abc import Mapping
from numbers import Integral, Number
from typing import Any

from .hparam_strings import parse_values


class HParams:
    """Each keyword becomes an attribute. `hparam_def`, a protocol buffer, is not supported."""

    def __init__(self, hparam_def: None = None, model_structure: Any = None, **kwargs: Any) -> None:
        if hparam_def is not None:
            raise ValueError("HParamDef is gone; store hyperparameters with to_json instead.")
        # The type of each value, and whether it is a list of that type. Programs read this.
        self._hparam_types: dict[str, tuple[type, bool]] = {}
        self._model_structure = model_structure
        for name, value in kwargs.items():
            self.add_hparam(name, value)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"{name} is taken, by a setting or a method")
        is_list = isinstance(value, (list, tuple))
        if is_list and not value:
            raise ValueError(f"{name} starts as an empty list, which tells no type")
        self._hparam_types[name] = type(value[0] if is_list else value), is_list
        setattr(self, name, value)

    def set_hparam(self, name: str, value: Any) -> None:
        kind, is_list = self._hparam_types[name]
        if is_list and not isinstance(value, list):
            raise ValueError(f"{name} holds several values, so its new ones go in a list")
        if not is_list and isinstance(value, list):
            raise ValueError(f"{name} holds one value, and was given a list")
        cast = [_cast(name, kind, item) for item in (value if is_list else [value])]
        setattr(self, name, cast if is_list else cast[0])

    def del_hparam(self, name: str) -> None:
        if hasattr(self, name):
            delattr(self, name)
            del self._hparam_types[name]

    def override_from_dict(self, values_dict: Mapping[str, Any]) -> HParams:
        for name, value in values_dict.items():
            self.set_hparam(name, value)
        return self

    def set_from_map(self, values_map: Mapping[str, Any]) -> HParams:
        return self.override_from_dict(values_map)

    def parse(self, values: str) -> HParams:
        """Takes new values from text such as `depth=5,tied=true`."""
        kinds = {name: kind for name, (kind, _) in self._hparam_types.items()}
        return self.override_from_dict(parse_values(values, kinds))

    def parse_json(self, values_json: str) -> HParams:
        return self.override_from_dict(json.loads(values_json))

    def to_json(
        self,
        indent: int | None = None,
        separators: tuple[str, str] | None = None,
        sort_keys: bool = False,
    ) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def get(self, key: str, default: Any = None) -> Any:
        return getattr(self, key) if key in self else default

    def get_model_structure(self) -> Any:
        return self._model_structure

    def set_model_structure(self, model_structure: Any) -> None:
        self._model_structure = model_structure

    def __contains__(self, key: str) -> bool:
        return key in self._hparam_types

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.values().items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({sorted(self.values().items())})"


def _cast(name: str, kind: type, value: Any) -> Any:
    """`value` as a `kind`, where nothing is lost: an int may become a float, but no more."""
    if kind is type(None):
        return value
    if issubclass(kind, (str, bytes)):
        fits = isinstance(value, (str, bytes))
    elif kind is bool or isinstance(value, bool):
        fits = type(value) is kind
    elif issubclass(kind, Number):
        fits = isinstance(value, Integral if issubclass(kind, Integral) else Number)
    else:
        fits = True
    if not fits:
        raise ValueError(f"{name} holds a {kind}, which {value!r} does not fit")
    return value if isinstance(value, kind) else kind(value)
