"""Fixed weights and data for a Keras model of any version."""

import sys

from arrays import RECORDING, fixed, show


def stop_races():
    """In standalone Keras a step's updates raced with its reads, even of the step counter."""
    if not RECORDING:
        return
    tf, backend = sys.modules["tensorflow"], sys.modules["keras.backend"]
    add, function = backend.update_add, backend.function

    def count_later(counter, step):
        return (counter, counter + step) if "iterations" in counter.name else add(counter, step)

    def counting_last(inputs, outputs, updates=(), **options):
        pairs = [update for update in updates if isinstance(update, tuple)]
        others = [update for update in updates if not isinstance(update, tuple)]
        with tf.control_dependencies(others):
            counts = [tf.assign(*pair) for pair in pairs]
        return function(inputs, outputs, updates=others + counts, **options)

    tf.enable_resource_variables()
    backend.update_add, backend.function = count_later, counting_last


def fill(model):
    """Give every weight a value that depends on its layer's position. Returns the model."""
    weighted = [layer for layer in model.layers if layer.weights]
    for number, layer in enumerate(weighted):
        values = []
        for index, old in enumerate(layer.get_weights()):
            low = 0.5 if "variance" in layer.weights[index].name else -1.0
            values.append(fixed(f"{number}.{index}", old.shape, low))
        layer.set_weights(values)
    return model


def inputs(model, rows=4):
    return fixed("x", (rows, *model.input_shape[1:]))


def targets(model, rows=4):
    return fixed("y", (rows, *model.output_shape[1:]), 0.0, 1.0)


def predict(model, label="output"):
    show(label, model.predict(inputs(model), verbose=0))


def train(model, steps=3):
    for _ in range(steps):
        print("loss", model.train_on_batch(inputs(model), targets(model)))
    show("weights", model.get_weights())
