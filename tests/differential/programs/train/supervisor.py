import tensorflow as tf

step = tf.Variable(0, name="global_step", trainable=False)
advance = tf.assign_add(step, 1)
supervisor = tf.train.Supervisor(logdir="run", save_model_secs=0, save_summaries_secs=0)
for _ in range(2):
    with supervisor.managed_session() as session:
        print(session.run(advance))
        supervisor.saver.save(session, supervisor.save_path)
