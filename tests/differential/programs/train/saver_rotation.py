import os

import tensorflow as tf

weight = tf.Variable([1.0], name="weight")
saver = tf.train.Saver({"renamed": weight}, max_to_keep=2)
with tf.Session() as session:
    for step in range(3):
        session.run(weight.assign([float(step)]))
        saver.save(session, "run/model", global_step=step)
print([os.path.basename(path) for path in tf.train.get_checkpoint_state("run").all_model_checkpoint_paths])
reader = tf.train.NewCheckpointReader(tf.train.latest_checkpoint("run"))
print(reader.get_variable_to_shape_map(), reader.get_tensor("renamed").tolist())
