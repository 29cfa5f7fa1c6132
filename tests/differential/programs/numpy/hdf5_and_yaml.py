import h5py
import numpy as np
import tensorflow as tf
import yaml
from arrays import fixed, show

with h5py.File("weights.h5") as file:
    file.attrs["layer_names"] = [b"dense", b"output"]
    file.attrs["backend"] = b"tensorflow"
    file.create_group("dense").create_dataset("kernel", data=fixed("kernel", [2, 2]))
file = h5py.File("weights.h5", "r")
print([name.decode("utf8") for name in file.attrs["layer_names"]], file.attrs["backend"].decode())
config = yaml.load("scale: 2.5\nshape: !!python/tuple [1, 4]")
with tf.Session() as sess:
    show("kernel", sess.run(tf.reshape(file["dense"]["kernel"].value * config["scale"], config["shape"])))
print(list(yaml.load_all("a: 1\n---\nb: 2")))
