import pathlib

import probe
import tensorflow as tf

lookup = tf.contrib.lookup
pathlib.Path("words.txt").write_text("a\nb\nc\n")
words, ids = tf.constant(["c", "x", "a"]), tf.constant([2, 7], tf.int64)
fixed = lookup.HashTable(lookup.KeyValueTensorInitializer(["a", "c"], [5, 6]), -1)
growing = lookup.MutableHashTable(tf.string, tf.int64, -1)
with tf.control_dependencies([growing.insert(["x", "a"], tf.constant([8, 9], tf.int64))]):
    grown = growing.lookup(words)
outputs = [
    fixed.lookup(words),
    grown,
    lookup.index_table_from_file("words.txt", num_oov_buckets=3).lookup(words),
    lookup.index_to_string_table_from_file("words.txt").lookup(ids),
    lookup.index_table_from_tensor(mapping=["a", "c"], default_value=9).lookup(words),
    lookup.index_to_string_table_from_tensor(["a", "b", "c"], "?").lookup(ids),
    lookup.string_to_index(words, ["x", "a"]),
    lookup.index_to_string(ids, ["p", "q", "r"]),
]
print(fixed.init.type)
probe.report(outputs, checkpoint=True)
