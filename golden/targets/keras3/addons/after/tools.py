# tfcodemod: converted (keras3)
import numpy as np
from tf_legacy import nested_weights

rng = np.random.RandomState(0)


def show(label, values):
    print(label, *("%.3f" % (round(float(value), 3) + 0.0) for value in np.ravel(values)))


def filled(model):
    for layer in model.layers:
        shapes = [weight.shape for weight in nested_weights.get_weights(layer)]
        nested_weights.set_weights(layer, [np.random.RandomState(len(s)).uniform(0.1, 0.7, s) * np.resize([1, -1, 1], s) for s in shapes])
    return model
