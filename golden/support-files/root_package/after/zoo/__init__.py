import tensorflow as tf
from tf_legacy_project import contrib_layers

flatten = contrib_layers.flatten
