"""Keras 2 chose the format of a weights file by its name."""

import os
from typing import Any

import h5py

from .checkpoints import load as load_checkpoint
from .checkpoints import save as save_checkpoint
from .weight_files import load as load_hdf5
from .weight_files import save as save_hdf5


def save_weights(model: Any, filepath: Any) -> None:
    is_hdf5 = os.fspath(filepath).endswith((".h5", ".hdf5", ".keras"))
    (save_hdf5 if is_hdf5 else save_checkpoint)(model, filepath)


def load_weights(model: Any, filepath: Any) -> Any:
    if h5py.is_hdf5(filepath):
        with h5py.File(filepath, "r") as file:
            is_of_keras_3 = "vars" in file or "layers" in file
        return model.load_weights(filepath) if is_of_keras_3 else load_hdf5(model, filepath)
    if os.path.exists(folder := os.path.join(filepath, "model.weights.h5")):
        return model.load_weights(folder)
    if os.fspath(filepath).endswith((".h5", ".hdf5", ".keras")):
        return model.load_weights(filepath)
    return load_checkpoint(model, filepath)
