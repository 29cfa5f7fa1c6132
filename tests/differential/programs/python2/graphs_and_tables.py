# interpreter: TFCODEMOD_PY27_PYTHON
import networkx as nx
import numpy as np
import pandas as pd
from sklearn.cross_validation import train_test_split

graph = nx.path_graph(3)
for node in graph.nodes_iter():
    graph.node[node]["degree"] = len(graph.neighbors(node))
print [graph.node[node]["degree"] for node in range(3)], list(graph.edges_iter())
table = pd.DataFrame({"a": [1, 2], "b": [0.5, 1.5]})
print table.as_matrix().tolist(), [name for name, _ in table.iteritems()]
print [part.tolist() for part in train_test_split(np.arange(6), random_state=1)]
