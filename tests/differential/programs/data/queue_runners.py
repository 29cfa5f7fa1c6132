import tensorflow as tf
from arrays import show

with open("rows.csv", "w") as file:
    file.write("1,0.5\n2,\n3,1.5\n4,2.5\n")
_, line = tf.TextLineReader().read(tf.train.string_input_producer(["rows.csv"], shuffle=False))
batch = tf.train.batch(tf.decode_csv(line, [[0], [9.0]]), 3)
with tf.Session() as session:
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(session, coordinator)
    show("batches", [session.run(batch), session.run(batch)])
    coordinator.request_stop()
    coordinator.join(threads)
