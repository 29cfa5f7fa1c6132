import pandas as pd
import tensorflow as tf

sess = tf.Session()
people = pd.read_csv("titanic.csv")
people["age"] = people["age"].fillna(30)
people["fare"][0] = 0
