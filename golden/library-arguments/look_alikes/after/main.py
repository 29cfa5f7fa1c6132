import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

view = np.array(np.zeros(3), copy=False).astype(float, copy=False)
table = pd.get_dummies(pd.read_csv("a.csv").drop("id", axis=1))
groups = KMeans(3)


def forget(cache):
    cache.drop("id", 1)
