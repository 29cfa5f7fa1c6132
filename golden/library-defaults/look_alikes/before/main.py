import h5py
import networkx as nx
import yaml
from PIL import Image

config = yaml.load("a: 1", yaml.SafeLoader), yaml.safe_load("a: 1")
images = h5py.File("data.h5")["images"]
adjacency = nx.adjacency_matrix(nx.path_graph(3))
small = Image.open("a.png").resize((8, 8))
