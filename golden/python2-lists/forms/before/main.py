import numpy as np

counts = {"a": 1}
print counts.keys()[0], np.array(counts.values()), len(counts.items()), sorted(counts.keys())
print range(3) + [7], np.array(range(3)), range(9)[2], 2 in range(3)
print filter(str.isdigit, "a1"), filter(None, [0, 1]), map(None, "ab", "c")
first, second = map(float, "12")
map(counts.pop, "a")
for key in counts.keys():
    del counts[key]
for key, count in counts.items():
    counts[key] = count + 1


def train(optimizer, gradients, weights, hparams):
    optimizer.apply_gradients(zip(gradients, weights))
    return hparams.values()
