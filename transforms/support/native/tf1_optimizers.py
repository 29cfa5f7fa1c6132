"""Optimizers that take TensorFlow 1's steps, sparse ones too, and name their state as it did."""

from typing import Any

import tensorflow as tf

from .store import accumulator, slot, trainable_variables


class Optimizer:
    def __init__(self, learning_rate: Any, name: str, starts: list[float], **settings: Any) -> None:
        self.learning_rate, self._name, self._starts = learning_rate, name, starts
        self._settings = settings
        self._slots: dict[Any, list[Any]] = {}

    def apply_gradients(
        self, grads_and_vars: Any, global_step: Any = None, name: Any = None
    ) -> None:
        pairs = [pair for pair in grads_and_vars if pair[0] is not None]
        if not pairs:
            raise ValueError("No gradients provided for any variable")
        for gradient, weights in pairs:
            if weights.ref() not in self._slots:
                self._slots[weights.ref()] = [slot(weights, self._name, it) for it in self._starts]
            settings = {"lr": self.learning_rate, **self._settings}
            settings = {key: tf.cast(it, weights.dtype) for key, it in settings.items()}
            handles = [it.handle for it in self._slots[weights.ref()]]
            self._update(gradient, *handles, var=weights.handle, **settings)
        if global_step is not None:
            global_step.assign_add(1)

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        raise NotImplementedError


def _apply(kernel: str, gradient: Any, **arguments: Any) -> None:
    """A sparse gradient changes only its own rows, each once."""
    if isinstance(gradient, tf.IndexedSlices):
        rows, places = tf.unique(gradient.indices)
        sums = tf.math.unsorted_segment_sum(gradient.values, places, tf.size(rows))
        getattr(tf.raw_ops, f"ResourceSparseApply{kernel}")(grad=sums, indices=rows, **arguments)
    else:
        getattr(tf.raw_ops, f"ResourceApply{kernel}")(grad=gradient, **arguments)


def at_rate(optimizer: Any, learning_rate: Any) -> Any:
    optimizer.learning_rate = learning_rate
    return optimizer


def compute_gradients(loss: Any, var_list: Any = None) -> list[Any]:
    trained = trainable_variables() if var_list is None else tf.nest.flatten(var_list)
    return list(zip(tf.gradients(loss, trained), trained, strict=True))


def minimize(optimizer: Any, loss: Any, global_step: Any = None, var_list: Any = None) -> None:
    optimizer.apply_gradients(compute_gradients(loss, var_list), global_step)


class GradientDescentOptimizer(Optimizer):
    def __init__(self, learning_rate: Any, *, name: str = "GradientDescent") -> None:
        super().__init__(learning_rate, name, [])

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        var, lr = arguments["var"], arguments["lr"]
        if isinstance(gradient, tf.IndexedSlices):
            steps = -lr * gradient.values
            tf.raw_ops.ResourceScatterAdd(resource=var, indices=gradient.indices, updates=steps)
        else:
            tf.raw_ops.ResourceApplyGradientDescent(var=var, alpha=lr, delta=gradient)


class MomentumOptimizer(Optimizer):
    """It sums gradients. Keras's sums steps, which differs once the rate changes."""

    def __init__(
        self,
        learning_rate: Any,
        momentum: Any,
        *,
        name: str = "Momentum",
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(learning_rate, name, [0.0], momentum=momentum)
        self._nesterov = use_nesterov

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        _apply("Momentum", gradient, accum=slots[0], use_nesterov=self._nesterov, **arguments)


class AdamOptimizer(Optimizer):
    """Every row moves at each step, also under a sparse gradient."""

    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        *,
        name: str = "Adam",
    ) -> None:
        super().__init__(learning_rate, name, [0.0, 0.0], beta1=beta1, beta2=beta2, epsilon=epsilon)

    def apply_gradients(
        self, grads_and_vars: Any, global_step: Any = None, name: Any = None
    ) -> None:
        known = self._settings
        for beta in ("beta1", "beta2") if "beta1_power" not in known else ():
            known[f"{beta}_power"] = accumulator(f"{beta}_power", known[beta])
        super().apply_gradients(grads_and_vars, global_step)
        for beta in ("beta1", "beta2"):
            known[f"{beta}_power"].assign(known[f"{beta}_power"] * known[beta])

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        dense = tf.convert_to_tensor(gradient)
        tf.raw_ops.ResourceApplyAdam(grad=dense, m=slots[0], v=slots[1], **arguments)


class RMSPropOptimizer(Optimizer):
    """The mean square starts at one."""

    def __init__(
        self,
        learning_rate: Any,
        decay: Any = 0.9,
        momentum: Any = 0.0,
        epsilon: Any = 1e-10,
        *,
        centered: bool = False,
        name: str = "RMSProp",
    ) -> None:
        starts = [1.0, 0.0, 0.0] if centered else [1.0, 0.0]
        super().__init__(learning_rate, name, starts, rho=decay, momentum=momentum, epsilon=epsilon)

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        if len(slots) == 3:
            _apply("CenteredRMSProp", gradient, ms=slots[0], mg=slots[1], mom=slots[2], **arguments)
        else:
            _apply("RMSProp", gradient, ms=slots[0], mom=slots[1], **arguments)


class AdagradOptimizer(Optimizer):
    def __init__(
        self, learning_rate: Any, initial_accumulator_value: float = 0.1, *, name: str = "Adagrad"
    ) -> None:
        super().__init__(learning_rate, name, [initial_accumulator_value])

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        _apply("Adagrad", gradient, accum=slots[0], **arguments)


class AdadeltaOptimizer(Optimizer):
    def __init__(
        self,
        learning_rate: Any = 0.001,
        rho: Any = 0.95,
        epsilon: Any = 1e-8,
        *,
        name: str = "Adadelta",
    ) -> None:
        super().__init__(learning_rate, name, [0.0, 0.0], rho=rho, epsilon=epsilon)

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        _apply("Adadelta", gradient, accum=slots[0], accum_update=slots[1], **arguments)


class FtrlOptimizer(Optimizer):
    def __init__(
        self,
        learning_rate: Any,
        learning_rate_power: Any = -0.5,
        initial_accumulator_value: float = 0.1,
        l1_regularization_strength: Any = 0.0,
        l2_regularization_strength: Any = 0.0,
        *,
        name: str = "Ftrl",
    ) -> None:
        strengths = {"l1": l1_regularization_strength, "l2": l2_regularization_strength}
        starts = [initial_accumulator_value, 0.0]
        super().__init__(learning_rate, name, starts, lr_power=learning_rate_power, **strengths)

    def _update(self, gradient: Any, *slots: Any, **arguments: Any) -> None:
        _apply("Ftrl", gradient, accum=slots[0], linear=slots[1], **arguments)
