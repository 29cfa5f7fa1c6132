"""A SavedModel as Keras 2 wrote it, which Keras 3 neither writes nor loads as a model."""

import json
import re
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf

from .checkpoints import load_weights as load_checkpoint
from .model_files import load_model as load_file
from .model_files import model_from_json, save_folder


def export(model: Any, filepath: Any) -> None:
    """`model.export` gives the signature's inputs and outputs other names, and no call."""
    names = [_input_name(model, number) for number in range(len(model.inputs))]
    specs = [tf.TensorSpec(x.shape, x.dtype, n) for x, n in zip(model.inputs, names, strict=True)]
    is_chain = isinstance(model, keras.Sequential)
    keys = [model.layers[-1].name] if is_chain else model.output_names

    def packed(inputs: Any) -> Any:
        return inputs[0] if is_chain else keras.tree.pack_sequence_as(model.input, inputs)

    @tf.function(input_signature=specs)  # type: ignore[untyped-decorator]
    def serve(*inputs: Any) -> Any:
        return dict(zip(keys, keras.tree.flatten(model(packed(inputs))), strict=True))

    saved = tf.train.Checkpoint()
    saved.variables = [one.value for one in model.weights]
    saved.trainable_variables = [one.value for one in model.trainable_weights]
    saved.other_state = [one.value for one in model.non_trainable_variables]
    saved.__call__ = tf.function(lambda inputs, training=False: model(inputs, training=training))
    for training in (False, True):
        saved.__call__.get_concrete_function(packed(specs), training)
    tf.saved_model.save(saved, str(filepath), serve)


def save_model(model: Any, filepath: Any) -> None:
    """One folder that both `tf.saved_model.load` and Keras 3 read."""
    export(model, filepath)
    save_folder(model, filepath)


def _input_name(model: Any, number: int) -> str:
    """Keras 2 numbered unnamed inputs from 1, or called them after the layer that had the shape."""
    name: str = model.inputs[number].name
    if name.startswith("keras_tensor"):
        is_chain = isinstance(model, keras.Sequential)
        return f"{model.layers[0].name}_input" if is_chain else f"input_{number + 1}"
    return name


def _plain(saved: Any) -> Any:
    saved.pop("shared_object_id", None)
    return saved["items"] if saved.get("class_name") in ("__tuple__", "TensorShape") else saved


def description(folder: Any) -> Any:
    """The JSON of the outermost model, which comes first. None if this is no SavedModel."""
    files = (Path(folder, name) for name in ("config.json", "keras_metadata.pb", "saved_model.pb"))
    file = next(filter(Path.exists, files), None)
    if file is None or file.suffix != ".pb":
        return None
    text = re.split("_keras_(?:model|network|sequential)", file.read_text("latin-1"), maxsplit=1)[1]
    saved = json.JSONDecoder(object_hook=_plain).raw_decode(text, text.index('{"'))[0]
    if saved["class_name"] not in ("Sequential", "Functional", "Model"):
        raise ValueError(f"{folder} holds a subclass: build the model, and load weights")
    return saved


def rebuilt(saved: Any, custom_objects: Any) -> Any:
    model = model_from_json(json.dumps({"keras_version": "2", **saved}), custom_objects)
    if not model.built:
        model.build(tuple(saved["build_input_shape"]))
    return model


def load_model(filepath: Any, custom_objects: Any = None, compile: bool = False) -> Any:
    """Rebuilds a `Sequential` or functional model from its description, and does not compile it."""
    if not (saved := description(filepath)):
        return load_file(filepath, custom_objects, compile)
    model = rebuilt(saved, custom_objects)
    load_checkpoint(model, filepath)
    return model
