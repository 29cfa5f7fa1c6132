import numpy as np

rng = np.random.RandomState(0)


def show(label, values):
    print(label, *("%.3f" % (round(float(value), 3) + 0.0) for value in np.ravel(values)))


def filled(model):
    for layer in model.layers:
        shapes = [weight.shape for weight in layer.get_weights()]
        layer.set_weights([np.random.RandomState(len(s)).uniform(0.1, 0.7, s) * np.resize([1, -1, 1], s) for s in shapes])
    return model
