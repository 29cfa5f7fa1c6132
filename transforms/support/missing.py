"""Placeholders for names that have no replacement: they can be imported, and fail when used."""

from __future__ import annotations

from typing import Any, NoReturn


class _Missing(type):
    def __call__(cls, *args: Any, **kwargs: Any) -> NoReturn:
        name = cls.__mro__[-2].__name__  # the placeholder's own, also in a subclass
        raise NotImplementedError(f"`{name}` was removed from TensorFlow and has no replacement")

    def __getattr__(cls, name: str) -> _Missing:
        return _placeholder(name, f"{cls.__name__}.")


def _placeholder(name: str, owner: str = "") -> _Missing:
    if name.startswith("__"):
        raise AttributeError(name)
    return _Missing(owner + name, (), {})


def __getattr__(name: str) -> _Missing:
    return _placeholder(name)
