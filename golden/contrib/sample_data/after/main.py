import tensorflow as tf
from tf_legacy import contrib_learn_datasets

digits = contrib_learn_datasets.load_dataset("mnist")
flowers = contrib_learn_datasets.load_dataset("iris")
