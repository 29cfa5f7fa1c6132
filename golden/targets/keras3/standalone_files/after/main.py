"""Loads what Keras 2.2 wrote with `nets.py`, and augments images as it did."""
# tfcodemod: converted (keras3)
import numpy as np
from tf_legacy.model_files import model_from_json
from tf_legacy.compiled_files import load_model
from tf_legacy.augmentation import ImageDataGenerator

from nets import build, x, y
from tools import rng, show
from tf_legacy import nested_weights
from tf_legacy import weight_files

model = build()
weight_files.load_by_name(model, "whole.h5", from_one=True)
show("by name", model.predict(x, verbose=0))
show("order", [weight.mean() for weight in nested_weights.standalone_get_weights(model)])

with open("graph.json") as description:
    model = model_from_json(description.read())
model.load_weights("whole.h5")
show("from json", model.predict(x, verbose=0))

model = load_model("plain.h5")
show("resumed", [model.train_on_batch(x[:, 0], y > 0) for _ in range(3)])

changes = {"theta": 20, "tx": 1.5, "ty": -1, "shear": 5, "zx": 0.9, "zy": 1.2, "flip_horizontal": True}
moved = ImageDataGenerator(rotation_range=20).apply_transform(rng.rand(5, 7, 2), changes)
show("moved", moved[1:3, 2:5, 1])
