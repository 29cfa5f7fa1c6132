import tensorflow as tf

tf.train.write_graph(tf.Graph(), "out", "model.pb", as_text=False)
