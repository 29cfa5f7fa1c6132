import numpy as np
import tensorflow as tf
from arrays import fixed, show
from keras import backend as K
from keras.layers import Dense, Dropout

session = tf.Session()
K.set_session(session)
x = tf.placeholder(tf.float32, (None, 2))
y = Dense(1, kernel_initializer="ones")(Dropout(0.5)(x))
step = tf.train.GradientDescentOptimizer(0.1).minimize(tf.reduce_mean(y ** 2))
session.run(tf.global_variables_initializer())
session.run(step, {x: fixed("x", (3, 2)), K.learning_phase(): 0})
print([variable.name for variable in tf.global_variables()])
show("y", session.run(y, {x: np.eye(2)}))
