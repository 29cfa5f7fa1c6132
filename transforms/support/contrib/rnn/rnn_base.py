"""What the recurrent cells, the attention mechanisms and the decoders share."""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

# A tensor, or tuples, lists and dicts of them; also the sizes or types of such a structure.
Nest = Any
Activation = Callable[[tf.Tensor], tf.Tensor]

KERNEL_NAME = "kernel"
BIAS_NAME = "bias"


class LayerRNNCell(tf.nn.rnn_cell.RNNCell):  # type: ignore[misc]
    """A cell that makes its variables in `build`, as a layer does."""

    def __call__(
        self, inputs: Nest, state: Nest, scope: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        return tf.layers.Layer.__call__(self, inputs, state, *args, scope=scope, **kwargs)


class SingleStateCell(LayerRNNCell):
    """A cell whose state and whose output are each one vector of `num_units`."""

    def __init__(self, num_units: int, reuse: bool | None, **layer_options: Any) -> None:
        super().__init__(_reuse=reuse, **layer_options)
        self._num_units = num_units

    @property
    def state_size(self) -> int:
        return self._num_units

    @property
    def output_size(self) -> int:
        return self._num_units

    def _add_affine(
        self, kernel: str, bias: str, shape: list[int], bias_start: float, initializer: Any = None
    ) -> Nest:
        weights = self.add_weight(kernel, shape, initializer=initializer)
        start = tf.constant_initializer(bias_start)
        return weights, self.add_weight(bias, shape[1:], initializer=start)


class Linear:
    """One affine map of tensors laid side by side, with its variables in the current scope."""

    def __init__(
        self,
        args: Nest,
        output_size: int,
        build_bias: bool,
        bias_initializer: Any = None,
        kernel_initializer: Any = None,
    ) -> None:
        parts = tf.nest.flatten(args)
        shape = [sum(depth(part.shape) for part in parts), output_size]
        dtype = parts[0].dtype
        self._weights = tf.get_variable(KERNEL_NAME, shape, dtype, kernel_initializer)
        self._biases = None
        if build_bias:
            if bias_initializer is None:
                bias_initializer = tf.zeros_initializer()
            with tf.variable_scope(tf.get_variable_scope()) as scope:
                scope.set_partitioner(None)
                self._biases = tf.get_variable(BIAS_NAME, [output_size], dtype, bias_initializer)

    def __call__(self, args: Nest) -> tf.Tensor:
        product = tf.matmul(tf.concat(tf.nest.flatten(args), 1), self._weights)
        return product if self._biases is None else tf.nn.bias_add(product, self._biases)


def linear(
    args: Nest,
    output_size: int,
    bias: bool,
    bias_initializer: Any = None,
    kernel_initializer: Any = None,
    *,
    bias_start: float = 0.0,
    scope: Any = None,
) -> tf.Tensor:
    """Make a `Linear` and apply it once. Early releases took a number for the bias, and a scope."""
    start = bias_start if bias_initializer is None else bias_initializer
    if isinstance(start, int | float):
        start = tf.constant_initializer(start)
    with tf.variable_scope(scope or tf.get_variable_scope(), auxiliary_name_scope=bool(scope)):
        return Linear(args, output_size, bias, start, kernel_initializer)(args)


def depth(shape: tf.TensorShape) -> int:
    """The last dimension, which must be known to size a variable."""
    size: int | None = tf.dimension_value(shape[-1])
    if size is None:
        raise ValueError(f"The last dimension of the input must be known, but its shape is {shape}")
    return size


def dimension(tensor: tf.Tensor, axis: int) -> Any:
    """The size of an axis: an integer where the graph knows it, or else a tensor."""
    return tf.dimension_value(tensor.shape[axis]) or tf.shape(tensor)[axis]


def static_size(size: Any) -> int | None:
    """The value of an integer or a scalar tensor, if the graph knows it."""
    value = tf.get_static_value(size) if tf.is_tensor(size) else size
    return None if value is None else tf.dimension_value(tf.Dimension(value))


def zero_state_tensors(state_size: Nest, batch_size: Any, dtype: tf.DType) -> Nest:
    """A batch of zeros for each size (an integer, a shape or a tensor) of a structure."""

    def zeros(size: Any) -> tf.Tensor:
        if tf.is_tensor(size):
            inner = tf.unstack(tf.reshape(size, [-1]))
        else:
            inner = tf.TensorShape(size).as_list()
        batch = tf.reshape(batch_size, []) if tf.is_tensor(batch_size) else int(batch_size)
        return tf.zeros([batch, *inner], dtype)

    return tf.nest.map_structure(zeros, state_size)


def transpose_batch_time(x: tf.Tensor) -> tf.Tensor:
    """Swap the first two axes, where there are two."""
    rank = x.shape.ndims
    if rank is None:
        return tf.transpose(x, tf.concat([[1, 0], tf.range(2, tf.rank(x))], 0))
    return x if rank < 2 else tf.transpose(x, [1, 0, *range(2, rank)])


def best_effort_input_batch_size(flat_input: Sequence[tf.Tensor]) -> Any:
    """The batch size of time-major inputs, as an integer if any of them knows it."""
    sizes = (tf.dimension_value(tensor.shape[1]) for tensor in flat_input)
    return next((size for size in sizes if size is not None), tf.shape(flat_input[0])[1])


def like_rnncell(cell: Any) -> bool:
    """Whether the object can be used as a cell. Its properties are not evaluated."""
    members = set(dir(cell))
    has_start = not members.isdisjoint({"zero_state", "get_initial_state"})
    return has_start and members >= {"output_size", "state_size", "__call__"}


def assert_like_rnncell(cell_name: Any, cell: Any) -> None:
    if not like_rnncell(cell):
        raise TypeError(
            f"{cell_name} ({cell}) is not an RNNCell: "
            "it must be callable, and have output_size, state_size and zero_state"
        )
