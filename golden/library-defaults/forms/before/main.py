import argparse
import random

import h5py
import networkx as nx
import scipy.linalg
import tensorflow as tf
import yaml

sess = tf.Session()
yaml.dump(argparse.Namespace(size=1), open("options.yml", "w"))
options = yaml.load(open("options.yml"))
file = h5py.File("weights.h5", "r")
names = [name.decode("utf8") for name in file.attrs["layer_names"]]
graph = nx.path_graph(3)
two_steps = nx.adjacency_matrix(graph) * nx.adjacency_matrix(graph)
step = random.choice(graph.neighbors(0))
root, _ = scipy.linalg.sqrtm(two_steps.toarray(), disp=False)
