import probe
import tensorflow as tf

def doubled(getter, *arguments, **options):
    return 2 * getter(*arguments, **options)


scale = tf.make_template("scale", lambda x: x * tf.get_variable("gain", []), custom_getter_=doubled)
probe.report([scale(1.0), scale(3.0)])
