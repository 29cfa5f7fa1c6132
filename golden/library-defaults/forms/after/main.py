import argparse
import random

import h5py
import networkx as nx
import scipy.linalg
import tensorflow as tf
import yaml
from scipy import sparse
from tf_legacy import python2

sess = tf.Session()
yaml.dump(argparse.Namespace(size=1), open("options.yml", "w"))
options = yaml.load(open("options.yml"), Loader=yaml.Loader)
file = h5py.File("weights.h5", "r")
names = [python2.decode(name, "utf8") for name in file.attrs["layer_names"]]
graph = nx.path_graph(3)
two_steps = sparse.csr_matrix(nx.adjacency_matrix(graph)) * sparse.csr_matrix(nx.adjacency_matrix(graph))
step = random.choice(list(graph.neighbors(0)))
root = scipy.linalg.sqrtm(two_steps.toarray())
