import tensorflow as tf
from arrays import RECORDING, show

tfe = tf.contrib.eager
tf.enable_eager_execution()
weight = tfe.Variable([1.0, 2.0], name="weight")
frozen = tfe.Variable(3.0, trainable=False, name="frozen")


def loss(x, y=1.0):
    return tf.reduce_sum(weight * x * x * y) * frozen


value, pairs = tfe.implicit_value_and_gradients(loss)(2.0, y=0.5)
show("implicit", [value, pairs[0][0], tfe.implicit_gradients(loss)(1.0)[0][0]])
print([variable.name for _, variable in pairs])
same = tf.constant(2.0)
show("all", tfe.gradients_function(loss)(same, same))
show("named", tfe.value_and_gradients_function(loss, ["y"])(2.0, 3.0))
slope = tfe.gradients_function(lambda x: x**3, [0])
show("second", tfe.gradients_function(lambda x: slope(x)[0])(2.0))
show("defun", tfe.defun(loss)(same))

iterator = tfe.Iterator(tf.data.Dataset.range(4))
show("iterator", [iterator.next(), iterator.get_next(), *iterator])
mean, accuracy = tfe.metrics.Mean("loss"), tfe.metrics.Accuracy()
mean([1.0, 2.0])
mean([4.0, 8.0], weights=[0.5, 2.0])
accuracy([1, 2, 3], [1, 2, 4])
show("metrics", [mean.result(), accuracy.result()])
print([variable.name for variable in [*mean.variables, *accuracy.variables]])
checkpoint = tf.train.Checkpoint(mean=mean)
if RECORDING:
    checkpoint.write("kept/mean")
mean.init_variables()
mean(1.0)
show("reset", mean.result())
checkpoint.restore("kept/mean")
show("restored mean", mean.result())
print(tfe.metrics.Mean("test loss").name)

saver = tfe.Saver([weight, frozen])
if RECORDING:
    tf.train.Saver([weight, frozen]).save(None, "kept/eager", write_meta_graph=False, write_state=False)
weight.assign([0.0, 0.0])
saver.restore("kept/eager")
show("restored", weight.numpy())
print(saver.save("./mine", global_step=3), tfe.num_gpus(), tfe.in_eager_mode())
