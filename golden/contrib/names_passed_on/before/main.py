"""tensorflow.contrib.rnn"""

import logging

from cells import make_cell

DEFAULTS = {"class": "tensorflow.contrib.rnn.BasicRNNCell", "units": 4}
logging.getLogger("tensorflow.contrib").setLevel(logging.ERROR)


def cell_of(kind):
    """Makes a tensorflow.contrib.rnn.RNNCell."""
    if kind == "tf.contrib.rnn.NASCell" or kind.startswith(("tf.contrib", "tf.estimator")):
        raise ValueError("tf.contrib.rnn.NASCell is not supported")
    return make_cell(dict(DEFAULTS, **{"class": "tensorflow.contrib.rnn.{}Cell".format(kind)}))
