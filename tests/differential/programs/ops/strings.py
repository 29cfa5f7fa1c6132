import probe
import tensorflow as tf

text = tf.constant(["the cat", "sat"])
words = tf.string_split(text).values
numbers = [tf.string_to_number(["1.5"]), tf.string_to_hash_bucket_fast(words, 100)]
changed = [tf.string_join([text, text], "-"), tf.substr(text, 0, 2), tf.regex_replace(text, "a", "o")]
probe.report([words, numbers, changed, tf.as_string([1.5]), tf.reduce_join(words, 0)])
