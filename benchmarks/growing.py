"""Single files that grow in one direction, to show that time grows no faster than they do."""

from collections.abc import Callable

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


SHAPES: dict[str, Callable[[int], str]] = {
    "functions": _functions,
    "findings in one function": _findings,
    "chained assignments": _assignments,
    "chained calls": _calls,
}
