import tensorflow as tf

assert tf.__version__ >= "1.4"
if tf.__version__[0] == "0":
    raise ImportError("needs TensorFlow 1")
if int(tf.__version__[0]) >= 2:
    print("on TensorFlow 2")
print(tf.__version__, tf.placeholder(tf.float32))
