import numpy as np
import pandas as pd
import tensorflow as tf
from lxml import etree

sess = tf.Session()
table = np.fromstring("1 2", sep=" "), etree.fromstring("<a/>")
rows = np.stack([row for row in table]), np.hstack(range(3)), np.sum([1, 2])
nullable = pd.Series([1, None]).astype("Int64")
picks = [0, 1]
print(np.linspace(0.5, 1.5, 3)[picks], table[slice(0, 1)], np.unique(picks, return_inverse=True))
