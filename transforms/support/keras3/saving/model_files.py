"""Whole models in the files of Keras 2, which Keras 3 can often neither read nor write."""

import importlib
import io
import json
import os
import shutil
import tempfile
import warnings
import zipfile
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import h5py
import keras
from keras import ops

from .weight_files import save as save_weights
from .yaml_text import as_json

_MODELS = ("Model", "Functional", "Sequential")
_GONE = "batch_input_shape input_length implementation query_shape key_shape value_shape".split()
_GONE_IF_OFF = ("time_major", "ragged", "noise_shape", "causal", "sparse")
_OF_A_KERNEL = ["kernel_initializer", "kernel_regularizer", "kernel_constraint"]
_RECURRENT = keras.layers.RNN, keras.layers.Bidirectional
_OPS = {"__operators__.add": "add", "concat": "concatenate", "truediv": "divide", "pow": "power"}
# `keras.ops` has these under the same names, with the same defaults.
_OF_ELEMENTS = "abs cast exp log maximum minimum negative relu sigmoid softmax sqrt square tanh"
_OTHER_OPS = "add divide expand_dims max mean min multiply squeeze stack subtract sum"


@keras.saving.register_keras_serializable(package="tf_legacy")  # type: ignore[untyped-decorator]
def old_hard_sigmoid(x: Any) -> Any:
    return ops.clip(0.2 * x + 0.5, 0.0, 1.0)


def _updated(saved: Any, objects: Any) -> Any:
    """The description of a layer, or of a part of one, as Keras 3 takes it."""
    if not (isinstance(saved, dict) and "class_name" in saved):
        return saved
    kind, config = saved["class_name"], saved["config"]
    if kind in _MODELS:
        return keras.saving.serialize_keras_object(_model(saved, objects))
    homes = (keras.layers, keras.initializers, keras.regularizers, keras.constraints)
    home = next((one for one in homes if hasattr(one, kind) and kind not in objects), None)
    gone = _GONE + [key for key in _GONE_IF_OFF if not config.get(key)]
    gone += ["dtype"] * (home is keras.initializers) + ["groups"] * (config.get("groups") == 1)
    gone += ["trainable"] * bool(config.get("trainable") or kind.startswith("SpatialDropout"))
    gone += _OF_A_KERNEL * kind.startswith(("Depthwise", "Separable"))
    config = {key: _updated(value, objects) for key, value in config.items() if key not in gone}
    for key, value in list(config.items()):
        if key.endswith("activation") and value == "hard_sigmoid":
            config[key] = old_hard_sigmoid
        elif key == "axis" and kind == "BatchNormalization" and isinstance(value, list):
            (config[key],) = value
    config = {"reset_after": False, **config} if kind.startswith("GRU") else config
    module = home and "keras." + home.__name__.rpartition(".")[2]
    return {"module": module, "class_name": kind, "config": config, "registered_name": kind}


def _layer(saved: Any, objects: Any) -> Any:
    kind, config = saved["class_name"], saved["config"]
    if kind in _MODELS:
        return _model(saved, objects)
    if kind == "TFOpLambda":
        name = config["function"].removeprefix("math.").removeprefix("nn.").removeprefix("reduce_")
        if name not in (*_OPS, *_OF_ELEMENTS.split(), *_OTHER_OPS.split()):
            raise ValueError(f"{name} is no layer now: build the model, and load weights")
        function = getattr(ops, _OPS.get(name, name))
        return lambda x, name=None, y=None, **rest: function(x, *[y] * (y is not None), **rest)
    if kind == "Lambda":
        if config["function_type"] == "lambda" or config["function"] not in objects:
            raise ValueError(f"{config['name']} holds old code: build the model, and load weights")
        function, arguments = objects[config["function"]], config.get("arguments")
        return keras.layers.Lambda(function, arguments=arguments, name=config["name"])
    layer = keras.saving.deserialize_keras_object(_updated(saved, objects), objects)
    layer.supports_masking |= isinstance(layer, (*_RECURRENT, keras.layers.TimeDistributed))
    return layer


def _input(saved: Any) -> Any:
    config, name = saved["config"], saved["class_name"] == "InputLayer" and saved["config"]["name"]
    shape, dtype = config["batch_input_shape"], config.get("dtype")
    return keras.Input(batch_shape=shape, dtype=dtype, name=name or None)


def _model(saved: Any, objects: Any) -> Any:
    config = saved["config"] if isinstance(saved["config"], dict) else {"layers": saved["config"]}
    parts = [one for one in config["layers"] if one["class_name"] != "InputLayer"]
    if saved["class_name"] == "Sequential":
        first = [_input(it) for it in config["layers"][:1] if "batch_input_shape" in it["config"]]
        layers = [_layer(one, objects) for one in parts]
        return keras.Sequential([*first, *layers], name=config.get("name"))
    made = {one["name"]: _layer(one, objects) for one in parts}
    nodes = {one["name"]: one["inbound_nodes"] for one in parts}
    calls = {(one["name"], 0): _input(one) for one in config["layers"] if one["name"] not in made}

    def value(given: Any) -> Any:
        if isinstance(given, dict):
            return {key: value(one) for key, one in given.items()}
        if not (isinstance(given, list) and given and isinstance(given[0], str)):
            return list(map(value, given)) if isinstance(given, list) else given
        name, index, position = given[:3]
        if name == "_CONSTANT_VALUE":
            return position
        index = max(index - isinstance(made.get(name), keras.Model), 0)  # Its own graph was 0.
        if (name, index) not in calls:
            node = [found] if isinstance((found := nodes[name][index])[0], str) else found
            inputs, options = value(node), value(node[0][3]) if node[0][3:] else {}
            if inputs[1:] and isinstance(made[name], _RECURRENT):
                inputs, options["initial_state"] = inputs[:1], inputs[1:]
            calls[name, index] = made[name](inputs if inputs[1:] else inputs[0], **options)
        return keras.tree.flatten(calls[name, index])[position]

    for name in made:  # in their order, so that the recursion stays shallow
        value([name, 0, 0])
    ends = (value(config[key]) for key in ("input_layers", "output_layers"))
    inputs, outputs = (one[0] if isinstance(one, list) and len(one) == 1 else one for one in ends)
    return keras.Model(inputs, outputs, name=config.get("name"))


def model_from_json(json_string: Any, custom_objects: Any = None) -> Any:
    saved = json.loads(json_string)
    _register_helpers()
    if str(saved.get("keras_version")).startswith("2"):
        return _model(saved, {**keras.saving.get_custom_objects(), **(custom_objects or {})})
    saved.pop("compile_config", None)
    return keras.saving.deserialize_keras_object(saved, custom_objects, safe_mode=False)


def sequential_from_config(config: Any, custom_objects: Any = None) -> Any:
    """That of Keras 3 leaves the model unbuilt, and its first call then fails."""
    model = keras.Sequential.from_config(config, custom_objects)
    first = config["layers"][0]
    if first["class_name"] == "InputLayer" and not model.built:
        model.build(first["config"]["batch_shape"])
    return model


def model_from_yaml(yaml_string: Any, custom_objects: Any = None) -> Any:
    return model_from_json(as_json(yaml_string), custom_objects)


def _register_helpers() -> None:
    """The program that saved a model may have used helpers that this one does not import."""
    for file in Path(__file__).parent.glob("*.py"):
        if "register_keras_serializable(" in file.read_text("utf-8"):
            importlib.import_module(f"{__package__}.{file.stem}")


def load_new_model(filepath: Any, custom_objects: Any = None, compile: bool = True) -> Any:
    """One that was saved on Keras 3. As in Keras 2, a file's Lambda layers run."""
    if h5py.is_hdf5(filepath):
        with h5py.File(filepath, "r") as file:
            filepath = io.BytesIO(file["keras3"][()].tobytes()) if "keras3" in file else filepath
    return keras.saving.load_model(filepath, custom_objects, compile, safe_mode=False)


def load_model(filepath: Any, custom_objects: Any = None, compile: bool = True) -> Any:
    """A model that Keras 2 saved is not compiled."""
    _register_helpers()
    if "://" not in str(filepath):
        Path(filepath).stat()  # Keras 3 raises no OSError for a missing folder.
    with h5py.File(filepath, "r") if h5py.is_hdf5(filepath) else nullcontext() as file:
        if not file or "keras3" in file or "3." in str(file.attrs["keras_version"])[:2]:
            return load_new_model(filepath, custom_objects, compile)
        objects = {**keras.saving.get_custom_objects(), **(custom_objects or {})}
        model = _model(json.loads(file.attrs["model_config"]), objects)
        for layer in filter(lambda one: one.weights, model.layers):
            group = file["model_weights"][layer.name]
            weights = layer.trainable_weights + layer.non_trainable_weights
            for weight, name in zip(weights, group.attrs["weight_names"], strict=True):
                weight.assign(group[name][()])
            if isinstance(layer, keras.layers.Normalization):
                layer.finalize_state()
    return model


def _without_shapes(saved: Any) -> Any:
    layers = saved["config"]["layers"] if saved.get("class_name") in _MODELS[1:] else []
    if layers and layers[0]["class_name"] == "InputLayer":
        if saved["class_name"] == "Sequential":
            saved["build_config"] = {"input_shape": layers[0]["config"]["batch_shape"]}
        for layer in (one for one in layers if not str(one["module"]).startswith("keras.")):
            layer.pop("build_config", None)
    return saved


def save_folder(model: Any, folder: Any) -> None:
    """Keras 3 loses the assets under a relative name, and refuses an absolute one a second time.

    Own layers are to be built by their graph: a saved shape would reach them as a list.
    """
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "model", "config.json")
        model.save(file.parent, zipped=False)
        file.write_text(json.dumps(json.loads(file.read_text(), object_hook=_without_shapes)))
        shutil.copytree(file.parent, folder, dirs_exist_ok=True)


def _archive(model: Any) -> bytes:
    data = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(data, "w") as archive:
        save_folder(model, folder)
        for file in Path(folder).rglob("*"):
            archive.write(file, file.relative_to(folder))
    return data.getvalue()


def save_hdf5(model: Any, filepath: Any) -> None:
    """The weights as Keras 2 laid them out, and the whole model in Keras 3's own format."""
    whole = _archive(model)
    os.makedirs(os.path.dirname(filepath) or ".", exist_ok=True)
    save_weights(model, filepath)
    with h5py.File(filepath, "a") as file:
        file["keras3"] = memoryview(whole)


def save_model(model: Any, filepath: Any) -> None:
    """Where Keras 2 wrote a SavedModel, this writes a folder that `load_model` reads."""
    if not isinstance(model, keras.Model):
        model.save(filepath)
    elif os.fspath(filepath).endswith(".keras"):
        Path(filepath).write_bytes(_archive(model))
    elif os.fspath(filepath).endswith((".h5", ".hdf5")):
        save_hdf5(model, filepath)
    else:
        try:
            save_folder(model, filepath)
        except NotImplementedError:  # Keras 2 saved the traces of a layer without a configuration.
            warnings.warn(f"a layer lacks `get_config`: {filepath} gets only weights", stacklevel=2)
            os.makedirs(filepath, exist_ok=True)
            model.save_weights(os.path.join(filepath, "model.weights.h5"))
