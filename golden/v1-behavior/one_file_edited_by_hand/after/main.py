import tensorflow.compat.v1 as tf
tf.disable_v2_behavior()
import model

print(tf.Session().run(model.y, {model.x: 1}))
