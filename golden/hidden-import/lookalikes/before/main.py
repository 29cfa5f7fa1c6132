import importlib

tf = importlib.import_module("tensorflow")
print(tf.constant(1), importlib.import_module("numpy").log(1))
