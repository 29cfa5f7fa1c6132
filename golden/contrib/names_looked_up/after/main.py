import importlib
import operator
import pydoc
from unittest import mock

import tensorflow as tf

inputs = tf.placeholder(tf.float32)


def look_up(name):
    yield pydoc.locate("tensorflow.contrib.rnn.GRUCell")
    yield pydoc.locate(f"tensorflow.contrib.rnn.{name}")
    yield importlib.import_module("tensorflow.contrib." + name)
    yield importlib.import_module(".contrib.rnn", package="tensorflow")
    yield importlib.import_module("tensorflow.estimator")
    yield __import__("tensorflow.examples.tutorials.mnist")
    yield eval("[tf.estimator.%s]" % name)
    yield getattr(tf, "contrib")
    yield getattr(tf, "estimator", None)
    yield operator.attrgetter("contrib.rnn.GRUCell")(tf)
    yield mock.patch("tensorflow.contrib.layers.flatten")


def look_alikes(settings):
    yield getattr(settings, "contrib")
    yield getattr(tf, "contribution")
    yield importlib.import_module(".contrib", "django")
    yield mock.patch("notes.TEXT", "uses tf.contrib.rnn")
