"""Abseil's flags as TensorFlow 1 had them: parsed at first use, with unknown ones left alone."""

import sys
from typing import Any

from absl import app, flags


class _Flags:
    def __getattr__(self, name: str) -> Any:
        if not flags.FLAGS.is_parsed():
            flags.FLAGS(sys.argv, known_only=True)
        return getattr(flags.FLAGS, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(flags.FLAGS, name, value)

    def __getitem__(self, name: str) -> Any:
        return flags.FLAGS[name]

    def __iter__(self) -> Any:
        return iter(flags.FLAGS)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return flags.FLAGS(*args, **kwargs)


FLAGS = _Flags()


def run(main: Any = None, argv: Any = None) -> None:
    main = main or sys.modules["__main__"].main
    app.run(main, argv, flags_parser=lambda given: flags.FLAGS(given, known_only=True))
