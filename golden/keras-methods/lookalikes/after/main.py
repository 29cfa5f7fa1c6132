import pandas as pd
import tensorflow as tf
from keras.layers.core import Dense
from sklearn.linear_model import LogisticRegression


class Network:
    def __init__(self):
        self.layers = [Dense(2)]

    def predict_classes(self, rows):
        return rows


def chances(classifier, rows):
    return classifier.predict_proba(rows)


LogisticRegression().predict_proba([[0]])
Network().predict_classes([[0]])
Network().layers.pop()
pd.Series([1]).apply(abs)
tf.layers.Dense(2).apply(tf.ones((1, 2)))
