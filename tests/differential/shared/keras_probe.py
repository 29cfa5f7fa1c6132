"""Fixed weights and data for a Keras model of any version."""

from arrays import fixed, show


def fill(model):
    """Give every weight a value that depends on its layer's position. Returns the model."""
    weighted = [layer for layer in model.layers if layer.weights]
    for number, layer in enumerate(weighted):
        values = []
        for index, (weight, old) in enumerate(zip(layer.weights, layer.get_weights())):
            low = 0.5 if "variance" in weight.name else -1.0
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
