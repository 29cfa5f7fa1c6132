import numpy as np
import pandas as pd
import scipy.stats
import tensorflow as tf
from sklearn.cluster import KMeans
from sklearn.utils import class_weight

sess = tf.Session()
table = pd.read_csv("a.txt", delim_whitespace=True, error_bad_lines=False)
table = pd.concat([table.drop("id", 1), pd.get_dummies(table.kind)], 1)
table = table.fillna(method="ffill")
values = np.array(table.values, copy=False)
usual = scipy.stats.mode(values)[0][0]
groups = KMeans(3, n_jobs=-1)
weights = class_weight.compute_class_weight("balanced", np.unique(values), values)
