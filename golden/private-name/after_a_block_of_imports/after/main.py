try:
    from google3.third_party.tensorflow.python.ops import resource_variable_ops
except ImportError:
    import tensorflow.compat.v1 as tensorflow
    from tensorflow.python.ops import resource_variable_ops

    tensorflow.disable_v2_behavior()
from tensorflow.python.ops import ref_variable

print(callable(ref_variable._to_proto_fn), tensorflow.placeholder("int32").dtype.name)
