import tensorflow as tf

tf.train.Saver().save(tf.Session(), "out/net")
tf.train.write_graph(tf.Graph(), "out", "frozen.pb", as_text=False)
