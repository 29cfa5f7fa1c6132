import os

import tensorflow as tf

import export


def names(graph):
    return [node.name for node in graph.node]


def load(path):
    graph = tf.GraphDef()
    with tf.gfile.GFile(path, "rb") as file:
        data = file.read()
    graph.ParseFromString(data)
    return graph


export.run(".")
print(names(load(os.path.join(".", "whole.pb"))))
print(names(tf.GraphDef.FromString(open("whole.pb", "rb").read())))
print(names(tf.MetaGraphDef.FromString(open("bare.pb", "rb").read()).graph_def))
with tf.Graph().as_default() as graph:
    tf.train.import_meta_graph("bare.pb")
    print(names(graph.as_graph_def()))
