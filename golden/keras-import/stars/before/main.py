from model import *

print(build().predict(np.ones((1, 2))), regularizers.l2(0.5).l2)
