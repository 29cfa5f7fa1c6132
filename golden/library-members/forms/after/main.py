import threading
import unittest
import xml.etree.ElementTree as ET

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse as sp
import tensorflow as tf
from PIL import Image, ImageDraw, ImageFont
from tf_legacy import pandas1

sess = tf.Session()
graph, font = nx.path_graph(3), ImageFont.load_default()
graph.nodes[0]["label"] = list(graph.edges())
dense = (sp.eye(3) * 2).tocsr().toarray()
spread = np.ptp(np.arange(3), axis=0)
size = ImageDraw.Draw(Image.new("L", (9, 9))).textbbox((0, 0), "a", font)[2:], font.getbbox("a")[2:]
children = list(ET.parse("a.xml").getroot())


class Agent(object):
    def __init__(self):
        self.table = pd.DataFrame(columns=["left", "right"])

    def add(self, row):
        self.table = pandas1.append(self.table, row, ignore_index=True)
        return self.table.to_numpy(), self.table.ix[0]


class Test(unittest.TestCase):
    def test_stopped(self):
        self.assertEqual(threading.Thread().is_alive(), False)
