import tensorflow as tf

for smaller in (False, True):
    with tf.Graph().as_default(), tf.Session() as session:
        length = tf.train.range_input_producer(9, num_epochs=1, shuffle=False).dequeue() + 1
        lengths, batch = tf.contrib.training.bucket_by_sequence_length(
            length, {"ids": tf.range(length), "twice": length * 2}, 2, [3, 7], dynamic_pad=True,
            allow_smaller_final_batch=smaller, keep_input=tf.not_equal(length, 5),
            bucket_capacities=[4, 6, 8] if smaller else None,
        )
        print(lengths.shape.as_list(), batch["ids"].shape.as_list())
        session.run(tf.local_variables_initializer())
        coordinator = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(session, coordinator)
        seen = []
        try:
            # Whole batches only: which leftovers get through at the end is a race.
            while len(seen) < 3:
                parts = [part.tolist() for part in session.run([lengths, batch["ids"], batch["twice"]])]
                seen += [parts] if len(parts[0]) == 2 else []
        finally:
            coordinator.request_stop()
            coordinator.join(threads)
        print(sorted(seen))
