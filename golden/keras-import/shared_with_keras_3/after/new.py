from blocks import block
from keras import ops

y = block()(ops.ones((1, 2)))
