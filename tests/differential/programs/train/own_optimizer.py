import tensorflow as tf
from arrays import show

class SignDescent(tf.train.Optimizer):
    def _create_slots(self, variables):
        for variable in variables:
            self._zeros_slot(variable, "sum", self._name)

    def _apply_dense(self, gradient, variable):
        total = tf.assign_add(self.get_slot(variable, "sum"), gradient)
        return tf.assign_sub(variable, 0.1 * tf.sign(total)).op


weight = tf.Variable([1.0, -1.0], name="weight")
step = SignDescent(False, "Sign").minimize(tf.nn.l2_loss(weight))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(step)
    show("state", session.run({variable.name: variable for variable in tf.global_variables()}))
