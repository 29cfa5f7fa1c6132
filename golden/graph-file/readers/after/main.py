import os

import tensorflow.compat.v1 as tf

import export


def names(graph):
    return [node.name for node in graph.node]


def load(path):
    graph = tf.GraphDef()
    with tf.gfile.GFile(path, "rb") as file:
        data = file.read()
    graph.CopyFrom(tf.MetaGraphDef.FromString(data).graph_def)
    return graph


export.run(".")
print(names(load(os.path.join(".", "whole.pb"))))
print(names(tf.MetaGraphDef.FromString(open("whole.pb", "rb").read()).graph_def))
print(names(tf.MetaGraphDef(graph_def=tf.GraphDef.FromString(open("bare.pb", "rb").read())).graph_def))
with tf.Graph().as_default() as graph:
    tf.train.import_meta_graph(tf.MetaGraphDef(graph_def=tf.GraphDef.FromString(tf.io.gfile.GFile("bare.pb", "rb").read())))
    print(names(graph.as_graph_def()))
