# pins: tensorflow==1.15.5 numpy==1.18.5
import numpy as np


def sessions():
    return [[0] * length for length in (3, 1, 2, 5)]


np.random.seed(1)
print([len(each) for each in np.random.permutation(sessions())])
print([len(each) for each in np.random.choice(sessions(), 2)])
print([[len(each) for each in part] for part in np.array_split(sessions(), 2)])
