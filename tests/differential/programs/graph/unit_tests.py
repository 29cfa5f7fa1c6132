# pins: tensorflow==1.15.5
import tensorflow as tf

class SquareTest(tf.test.TestCase):
    def test_square(self):
        with self.test_session():
            x = tf.constant([2.0, 3.0])
            self.assertAllClose(tf.square(x).eval(), [4, 9])
            self.assertLess(tf.test.compute_gradient_error(x, [2], x * x, [2]), 0.01)
            print("checked", self.evaluate(tf.reduce_sum(x)))


tf.test.main()
