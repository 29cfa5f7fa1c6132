import tensorflow as tf

tf.constant(3.0, name="three")
tf.train.write_graph(tf.get_default_graph(), ".", "model.pb", as_text=False)

saved = tf.MetaGraphDef()
with open("model.pb", "rb") as file:
    saved.graph_def.ParseFromString(file.read())
print(saved.graph_def.node[0].name)
