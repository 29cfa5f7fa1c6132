from common import *
from common import tf as flow
from stages import halved

x = flow.placeholder(tf.float32, [])
print(tf.Session().run(halved(x), {x: 3}))
