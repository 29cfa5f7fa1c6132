import probe
import tensorflow as tf

with tf.python_io.TFRecordWriter("data.tfrecord") as writer:
    for n in (1, 2):
        feature = {
            "ids": tf.train.Feature(int64_list=tf.train.Int64List(value=range(n))),
            "score": tf.train.Feature(float_list=tf.train.FloatList(value=[n / 4])),
        }
        writer.write(tf.train.Example(features=tf.train.Features(feature=feature)).SerializeToString())
records = list(tf.python_io.tf_record_iterator("data.tfrecord"))
parsed = tf.parse_example(records, {"ids": tf.VarLenFeature(tf.int64), "score": tf.FixedLenFeature([], tf.float32)})
probe.report([parsed["score"], tf.sparse_tensor_to_dense(parsed["ids"], -1)])
