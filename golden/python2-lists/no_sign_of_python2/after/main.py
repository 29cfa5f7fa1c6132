import numpy as np

order = list(range(10))
np.random.shuffle(order)
sizes = list(map(int, "12"))
print(sizes[0])
kept = range(3), zip("a", "b"), {}.keys()
