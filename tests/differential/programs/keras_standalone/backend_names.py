import keras
import keras.backend.tensorflow_backend as KTF
import tensorflow as tf
from arrays import fixed, show
from keras import backend as K
from keras.backend.tensorflow_backend import set_session

set_session(tf.Session())
print(KTF.get_session() is K.get_session(), K.image_dim_ordering(), K.backend())
K.set_image_dim_ordering("th")
print(K.image_data_format(), K.image_dim_ordering() == "th")
K.set_image_dim_ordering("tf")
x = K.constant(fixed("x", (2, 3)))
show("sum", K.eval(K.logsumexp(x, axis=1)))
show("part", K.eval(K.slice(K.identity(x), [0, 1], [2, 1])))
show("root", K.eval(K.tf.abs(x)))
print(K.is_tensor(x), keras.backend.normalize_data_format(None), K.get_variable_shape(x))
