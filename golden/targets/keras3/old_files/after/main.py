"""Loads what Keras 2 wrote with `nets.py`, and what this run writes."""
# tfcodemod: converted (keras3)
import os
import tempfile

import numpy as np
import tensorflow as tf
import keras
from tf_legacy import any_weights
from tf_legacy import checkpoints
from tf_legacy import compiled_files
from tf_legacy import model_files

from nets import build, x, y
from tools import show

folder = tempfile.mkdtemp()
for name in "legacy.h5", "late.h5":
    model = compiled_files.load_model(name)
    show(name, model.evaluate(x, y, verbose=0))
    show("resumed", [model.train_on_batch(x, y)[0] for _ in range(2)])
model_files.save_hdf5(model, os.path.join(folder, "again.h5"))
model = compiled_files.load_model(os.path.join(folder, "again.h5"))
show("resumed again", [model.train_on_batch(x, y)[0] for _ in range(2)])

model = build()
any_weights.load_weights(model, tf.train.latest_checkpoint("weights"))
show("checkpoint", model.predict(x, verbose=0))
model.compile(keras.optimizers.Adam(0.1), "mse", run_eagerly=True)
model.train_on_batch(x, y)
checkpoints.save(model, os.path.join(folder, "step-1"))
model = build()
model.compile(keras.optimizers.Adam(0.1), "mse", run_eagerly=True)
any_weights.load_weights(model, tf.train.latest_checkpoint(folder))
show("own checkpoint", [model.train_on_batch(x, y) for _ in range(3)])

model = build()
checkpoints.Checkpoint(net=model).restore("objects/net-1").expect_partial()
show("objects", model.predict(x, verbose=0))


def resume(manager_folder):
    net, optimizer, step = build(), keras.optimizers.Adam(0.1), tf.Variable(0)
    checkpoint = checkpoints.Checkpoint(step=step, net=net, optimizer=optimizer)
    manager = tf.train.CheckpointManager(checkpoint, manager_folder, 2)
    if manager.latest_checkpoint:
        checkpoint.restore(manager.latest_checkpoint)
    else:
        net.set_weights(model.get_weights())
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean((net(x) - y) ** 2)
    optimizer.apply_gradients(zip(tape.gradient(loss, net.trainable_weights), net.trainable_weights))
    step.assign_add(1)
    manager.save()
    show("managed", [step.numpy(), loss])


for _ in range(3):
    resume(os.path.join(folder, "managed"))
