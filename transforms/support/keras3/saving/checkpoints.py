"""TensorFlow checkpoints in the layout of Keras 2. Keras 3 would restore nothing from them."""

import functools
import os
from typing import Any

import keras
import tensorflow as tf

from .optimizer_state import VALUE, is_of_keras_2
from .optimizer_state import restore as restore_optimizer
from .weight_files import finalize

_OPTIMIZER = "keras3_optimizer"


def _has_state(value: Any) -> bool:
    return any(isinstance(one, keras.Layer | keras.Variable) for one in keras.tree.flatten(value))


def _children(value: Any) -> dict[str, Any]:
    """What a layer or a container holds, under the names that Keras 2 tracked it by."""
    if not isinstance(value, keras.Layer):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {str(key): one for key, one in items if _has_state(one)}
    if isinstance(value, keras.Sequential | keras.Function):
        below = [one for one in value.layers if one.weights and value.built]
        return {f"layer_with_weights-{n}": one for n, one in enumerate(below)}
    named = _children({k: v for k, v in vars(value).items() if k[0] != "_" or k.endswith("_dense")})
    held = {id(w) for one in keras.tree.flatten(named) for w in getattr(one, "weights", [one])}
    named |= {one.name: one for one in value.weights if id(one) not in held}
    if "Depthwise" in type(value).__name__ and "kernel" in named:
        named["depthwise_kernel"] = named.pop("kernel")
    return named


def _fill(node: Any, value: Any, checks: Any) -> bool:
    """Says whether there were new weights. TensorFlow restores each as it joins the tree."""
    has_grown = False
    for name, child in _children(value).items():
        if name not in vars(node):
            setattr(node, name, _mirror(child, checks))
            has_grown = True
        elif not isinstance(child, keras.Variable):
            has_grown |= _fill(getattr(node, name), child, checks)
    return has_grown


def _mirror(value: Any, checks: Any = None) -> Any:
    """With a list of `checks`, it follows layers that are yet to be built, and then calls those."""
    if isinstance(value, keras.Variable) or not _has_state(value):
        return value.value if isinstance(value, keras.Variable) else value
    node = tf.train.Checkpoint()
    _fill(node, value, checks)
    if checks is not None and isinstance(value, keras.Layer) and not value.built:
        _follow(node, value, checks)
    return node


def _follow(node: Any, layer: Any, checks: Any) -> None:
    """Keras first traces a layer with weights that have no values, so each way in is watched."""
    has_run = False

    def has_values() -> bool:
        return layer.built and all(isinstance(one.value, tf.Variable) for one in layer.weights)

    def catch_up() -> bool:
        with tf.init_scope():
            has_grown = _fill(node, layer, checks)
            for check in checks * has_grown:
                check()
        return has_grown

    def watched(method: Any, computes: bool, /, *args: Any, **kwargs: Any) -> Any:
        nonlocal has_run
        if computes and not has_run and has_values():
            has_run = True
            catch_up()
            result = method(*args, **kwargs)
            if catch_up() and checks:
                raise ValueError(f"call {layer.name} once before it is restored")
            return result
        result = method(*args, **kwargs)
        if not has_run and has_values():
            catch_up()
        return result

    for name in "build", "compute_output_spec", "call":
        method = getattr(layer, name)
        wrapper = functools.partial(watched, method, name == "call")
        setattr(layer, name, functools.update_wrapper(wrapper, method))


def _by_key(value: Any, start: str = "") -> dict[str, Any]:
    """Each weight, under each key that a checkpoint may have for it."""
    if isinstance(value, keras.Variable):
        return {start.removesuffix("/"): value}
    parts = (_by_key(child, f"{start}{name}/") for name, child in _children(value).items())
    return {key: weight for part in parts for key, weight in part.items()}


def save(model: Any, filepath: Any) -> None:
    """Also notes the file for `tf.train.latest_checkpoint`."""
    root, optimizer = _mirror(model), getattr(model, "optimizer", None)
    if optimizer and optimizer.built:
        setattr(root, _OPTIMIZER, [one.value for one in optimizer.variables])
    root.write(os.fspath(filepath))
    folder, name = os.path.split(filepath)
    with open(os.path.join(folder, "checkpoint"), "w") as file:
        file.write(f'model_checkpoint_path: "{name}"\nall_model_checkpoint_paths: "{name}"\n')


def load_weights(model: Any, filepath: Any, *then: Any) -> Any:
    """Fails unless the file has each weight. Those that are made later are restored then."""
    if os.path.isdir(filepath):  # a SavedModel
        filepath = os.path.join(filepath, "variables", "variables")
    checks: list[Any] = []
    status = _mirror(model, checks).read(os.fspath(filepath)).expect_partial()
    checks += status.assert_existing_objects_matched, functools.partial(finalize, model)
    checks += (functools.partial(step, filepath) for step in then)
    for check in checks:
        check()
    return status


def load(model: Any, filepath: Any) -> Any:
    """The model's optimizer too, or else its first, goes on from where the file's was."""
    is_done = False

    def compile_and_restore(compile_: Any, path: Any, *args: Any, **kwargs: Any) -> None:
        compile_(*args, **kwargs)
        restore(path)

    def restore(path: Any) -> None:
        nonlocal is_done
        optimizer = getattr(model, "optimizer", None)
        if optimizer is None and "compile" not in vars(model):
            model.compile = functools.partial(compile_and_restore, model.compile, path)
        if is_done or not (optimizer and model.built):
            return
        is_done, reader = True, tf.train.load_checkpoint(os.fspath(path))
        if is_of_keras_2(path, "optimizer"):
            restore_optimizer(optimizer, path, "optimizer", lambda: _by_key(model))
        elif saved := [it for it in reader.get_variable_to_shape_map() if _OPTIMIZER in it]:
            optimizer.build(model.trainable_variables)
            for n, variable in enumerate(
                optimizer.variables * (len(saved) == len(optimizer.variables))
            ):
                variable.assign(reader.get_tensor(f"{_OPTIMIZER}/{n}{VALUE}"))

    return load_weights(model, filepath, restore)


class Checkpoint(tf.train.Checkpoint):  # type: ignore[misc]
    """Has the layout of Keras 2, and reads its optimizers."""

    def __init__(self, **objects: Any) -> None:
        checks: list[Any] = []
        mirrors = {name: _mirror(value, checks) for name, value in objects.items()}
        super().__init__(**mirrors)
        layers = {name: one for name, one in objects.items() if _has_state(one)}
        self.__dict__.update(layers, _untracked=(objects, mirrors, checks))

    def restore(self, save_path: Any, options: Any = None) -> Any:
        if not save_path:
            return super().restore(save_path, options)
        objects, mirrors, checks = self._untracked
        layers = {name: one for name, one in objects.items() if _has_state(one)}
        weights = tf.train.Checkpoint(**{name: mirrors[name] for name in layers})
        status = weights.read(os.fspath(save_path)).expect_partial()
        checks[:] = [status.assert_existing_objects_matched]
        checks += [functools.partial(finalize, one) for one in objects.values()]
        for check in checks:
            check()
        optimizers = (name for name, one in objects.items() if isinstance(one, keras.Optimizer))
        old = [name for name in optimizers if is_of_keras_2(save_path, name)]
        if not old:
            return super().restore(save_path, options)
        for name in old:
            restore_optimizer(objects[name], save_path, name, lambda: _by_key(layers))
        rest = {name: one for name, one in mirrors.items() if name not in old}
        whole = tf.train.Checkpoint(**rest)
        whole.save_counter.assign(0)  # It is made at its first use.
        status = whole.read(os.fspath(save_path), options).expect_partial()
        self.save_counter.assign(whole.save_counter)
        return status
