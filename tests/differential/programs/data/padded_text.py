import tensorflow as tf
from arrays import show

with open("lines.txt", "w") as file:
    file.write("a b c\nb\nc x\n")
table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(["a", "b", "c"], [1, 2, 3]), -1)
dataset = tf.data.TextLineDataset("lines.txt").map(lambda line: table.lookup(tf.string_split([line]).values))
iterator = dataset.padded_batch(3, [None]).make_initializable_iterator()
with tf.Session() as session:
    session.run([tf.tables_initializer(), iterator.initializer])
    show("ids", session.run(iterator.get_next()))
