import sys

import tensorflow as tf
from google.protobuf.message import DecodeError

tf.train.write_graph(tf.get_default_graph(), "out", "model.pb", as_text=False)


def tries_both():
    data = open("out/model.pb", "rb").read()
    try:
        return tf.MetaGraphDef.FromString(data).graph_def
    except DecodeError:
        return tf.GraphDef.FromString(data)


another_file = tf.MetaGraphDef.FromString(open("other/model.pb", "rb").read())
any_file = tf.MetaGraphDef.FromString(open(sys.argv[1], "rb").read())
