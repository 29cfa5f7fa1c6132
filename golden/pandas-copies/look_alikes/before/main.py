import pandas as pd
import tensorflow as tf

sess = tf.Session()
people = pd.read_csv("titanic.csv")
people.fillna(0, inplace=True)
people["age"] = people["age"].fillna(30)
people.loc[0, "fare"] = 0
counts = {"a": [0]}
counts["a"][0] = 1
