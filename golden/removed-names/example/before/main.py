import numpy as np
from scipy.misc import imread

image = imread("cat.png").astype(np.float)
best = np.Inf
