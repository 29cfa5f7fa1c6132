import os
import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import svgwrite
import tensorflow as tf
from scipy.spatial.transform import Rotation

graph_def = tf.Session().graph_def
first, width = graph_def.node[0].attr["T"], tf.placeholder(tf.float32, [2]).shape[0].value
text = ET.tostring(ET.Element("a")), svgwrite.Drawing().tostring()
dense, rotation = np.matrix([1]).A, Rotation.identity().as_matrix()
names = pd.DataFrame().columns.tolist()
names.append("a")
names.sort()
size = os.path.getsize("a.txt")
