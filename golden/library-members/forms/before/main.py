import threading
import unittest
import xml.etree.ElementTree as ET

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse as sp
import tensorflow as tf
from PIL import Image, ImageDraw, ImageFont

sess = tf.Session()
graph, font = nx.path_graph(3), ImageFont.load_default()
graph.node[0]["label"] = list(graph.edges_iter())
dense = (sp.eye(3) * 2).tocsr().A
spread = np.arange(3).ptp(axis=0)
size = ImageDraw.Draw(Image.new("L", (9, 9))).textsize("a", font), font.getsize("a")
children = ET.parse("a.xml").getroot().getchildren()


class Agent(object):
    def __init__(self):
        self.table = pd.DataFrame(columns=["left", "right"])

    def add(self, row):
        self.table = self.table.append(row, ignore_index=True)
        return self.table.as_matrix(), self.table.ix[0]


class Test(unittest.TestCase):
    def test_stopped(self):
        self.assertEquals(threading.Thread().isAlive(), False)
