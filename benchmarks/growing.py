"""Programs that grow in one direction, to show that time grows no faster than they do."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_HEAD = "import tensorflow as tf\n\nx = tf.placeholder(tf.float32, [None, 3])\n"


def _functions(count: int) -> str:
    body = "def f{0}(a):\n    return tf.nn.relu(a) * a.get_shape()[-1].value\n\n\ny = f{0}(x)\n"
    return _HEAD + "".join(map(body.format, range(count)))


def _findings(count: int) -> str:
    head = f"{_HEAD}\n\ndef f():\n    array = tf.TensorArray(tf.float32, 1)\n"
    return head + "    array.write(0, x.get_shape())\n" * count + "    return array.stack()\n"


def _assignments(count: int) -> str:
    return _HEAD + "y = x\nx = y + 1\n" * count + "x.get_shape()\n"


def _calls(count: int) -> str:
    links = "".join(f"def f{n}(a):\n    return f{n + 1}(a)\n" for n in range(count))
    return f"{_HEAD}{links}def f{count}(a):\n    return a.get_shape()\nf0(x).as_list()\n"


def _arms(count: int) -> str:
    arm = "    elif kind == {0}:\n        y = tf.mul(a, {0})\n        shape{0} = y.get_shape()\n"
    arms = "".join(map(arm.format, range(count)))
    return f"{_HEAD}def f(kind, a):\n    if not kind:\n        y = a\n{arms}    return y\nf(1, x)\n"


def _cycle(count: int) -> dict[str, str]:
    module = "import m{1}\n\ndef f{0}(a):\n    a.get_shape()\n    return m{1}.f{1}(a).get_shape()\n"
    files = {f"m{n}.py": module.format(n, (n + 1) % count) for n in range(count)}
    return files | {"main.py": f"{_HEAD}import m0\nm0.f0(x)\n"}


class Shape(NamedTuple):
    make: Callable[[int], str | dict[str, str]]
    counts: tuple[int, int] = (1_000, 10_000)

    def write(self, count: int, folder: Path) -> None:
        made = self.make(count)
        for name, text in ({"main.py": made} if isinstance(made, str) else made).items():
            (folder / name).write_text(text, "utf-8")


SHAPES = {
    "functions": Shape(_functions),
    "findings in one function": Shape(_findings),
    "chained assignments": Shape(_assignments),
    "chained calls": Shape(_calls),
    "arms of `elif`": Shape(_arms, (240, 2_400)),  # near the deepest tree that is read
    "modules in a call cycle": Shape(_cycle, (100, 1_000)),
}
