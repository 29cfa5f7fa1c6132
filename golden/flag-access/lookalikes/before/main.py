import tensorflow as tf


class Options:
    def _parse_flags(self):
        return self.__flags


tf.flags.DEFINE_float("rate", 0.5, "")
print({name: flag.value for name, flag in tf.flags.FLAGS.__flags.items()})
tf.flags.FLAGS.rate = Options()._parse_flags()
