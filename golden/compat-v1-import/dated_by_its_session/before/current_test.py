import tensorflow as tf


class SquareTest(tf.test.TestCase):
    def test_square(self):
        with self.cached_session():
            self.assertEqual(self.evaluate(tf.square(2)), 4)
