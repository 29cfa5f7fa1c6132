import networkx as nx
import numpy as np
import scipy.sparse as sp
import tensorflow as tf
from arrays import show
from scipy.sparse.linalg.eigen.arpack import eigsh

adjacency = nx.adjacency_matrix(nx.cycle_graph(5))
show("two steps", (adjacency * adjacency).A)
show("degrees", np.array(adjacency.sum(1)))
show("largest", eigsh(adjacency.astype(np.float), 1, which="LA")[0])
looped = (adjacency + sp.eye(5)).tocoo()
with tf.Session() as sess:
    tensor = tf.SparseTensor(np.mat([looped.row, looped.col]).T, looped.data, looped.shape)
    show("sums", sess.run(tf.sparse_reduce_sum(tensor, 1)))
print(nx.from_numpy_matrix(np.eye(2)).number_of_edges())
