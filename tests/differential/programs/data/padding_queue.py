import tensorflow as tf
from arrays import show

queue = tf.PaddingFIFOQueue(4, [tf.int32], shapes=[[None]])
item = tf.placeholder(tf.int32, [None])
with tf.Session() as session:
    for value in ([1], [2, 3, 4]):
        session.run(queue.enqueue([item]), {item: value})
    print(session.run(queue.size()))
    show("padded", session.run(queue.dequeue_many(2)))
