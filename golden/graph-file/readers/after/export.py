import os

import tensorflow as tf


def run(folder):
    tf.constant(3.0, name="three")
    tf.train.export_meta_graph(os.path.join(folder, "whole.pb"))
    with open(os.path.join(folder, "bare.pb"), "wb") as file:
        file.write(tf.get_default_graph().as_graph_def().SerializeToString())
