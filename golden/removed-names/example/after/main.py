import numpy as np
from tf_legacy.scipy_misc import imread

image = imread("cat.png").astype(float)
best = np.inf
