try:
    from google3.third_party.tensorflow.python.ops import resource_variable_ops
except ImportError:
    import tensorflow
    from tensorflow.python.ops import resource_variable_ops

print(callable(resource_variable_ops._to_proto_fn), tensorflow.placeholder("int32").dtype.name)
