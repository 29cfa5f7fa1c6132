import tf_slim
from tf_slim.nets import overfeat


def network(inputs):
    return overfeat.overfeat(tf_slim.batch_norm(inputs))
