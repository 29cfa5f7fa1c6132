import unittest

import tensorflow as tf


class SquareTest(tf.test.TestCase):
    def test_square(self):
        with self.test_session():
            print(tf.square([2, 3]).eval())


unittest.main(defaultTest="SquareTest.test_square", argv=["main.py"])
