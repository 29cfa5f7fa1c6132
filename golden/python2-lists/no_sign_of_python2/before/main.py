import numpy as np

order = range(10)
np.random.shuffle(order)
sizes = map(int, "12")
print(sizes[0])
kept = range(3), zip("a", "b"), {}.keys()
