"""Loads what Keras 2.2 wrote with `nets.py`, and augments images as it did."""
import numpy as np
from keras.models import load_model, model_from_json
from keras.preprocessing.image import ImageDataGenerator

from nets import build, x, y
from tools import rng, show

model = build()
model.load_weights("whole.h5", by_name=True)
show("by name", model.predict(x))
show("order", [weight.mean() for weight in model.get_weights()])

with open("graph.json") as description:
    model = model_from_json(description.read())
model.load_weights("whole.h5")
show("from json", model.predict(x))

model = load_model("plain.h5")
show("resumed", [model.train_on_batch(x[:, 0], y > 0) for _ in range(3)])

changes = {"theta": 20, "tx": 1.5, "ty": -1, "shear": 5, "zx": 0.9, "zy": 1.2, "flip_horizontal": True}
moved = ImageDataGenerator(rotation_range=20).apply_transform(rng.rand(5, 7, 2), changes)
show("moved", moved[1:3, 2:5, 1])
