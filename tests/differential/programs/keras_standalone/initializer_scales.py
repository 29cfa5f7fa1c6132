# pins: tensorflow==1.15.5 keras==2.2.4
# tolerance: 1e-2
import numpy as np
from keras import backend as K
from keras.layers import Dense
from keras.initializers import RandomNormal, VarianceScaling

for initializer in ["uniform", "normal", "he_normal", "glorot_normal", "lecun_normal",
                    RandomNormal(), VarianceScaling()]:
    layer = Dense(1000, kernel_initializer=initializer)
    layer.build((None, 1000))
    print(np.std(K.get_value(layer.kernel)))
