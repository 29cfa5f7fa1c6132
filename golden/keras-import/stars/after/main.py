from model import *
from tensorflow.compat.v1.keras import regularizers
import numpy as np

print(build().predict(np.ones((1, 2))), regularizers.l2(0.5).l2)
