# tfcodemod: converted (native)
import tempfile

import tensorflow as tf
from tf_legacy import store, tf1_saver

from network import Network

online, target = Network("online", 2), Network("target", 2)
pairs = list(zip(store.trainable_variables("target"), store.trainable_variables("online")))


@tf.function
def run_follow():
    follow = [old.assign(new) for old, new in list(pairs)]


saver = tf1_saver.Saver()

for _ in range(3):
    online.train(state=[[1, 2]], wanted=[[0]])
path = saver.save(tempfile.mkdtemp() + "/model")
run_follow()
print("%.2f" % target.predict([[1, 1]])[0, 0])
saver.restore(path)
print("%.2f" % target.predict([[1, 1]])[0, 0])
print(*(name for name, _ in tf.train.list_variables(path)))
