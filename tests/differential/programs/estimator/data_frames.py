import pandas as pd
import tensorflow as tf
from arrays import fixed, show

frame = pd.DataFrame({"size": fixed("size", [8]), "word": list("abcabcab")})
rows = tf.estimator.inputs.pandas_input_fn(frame, pd.Series([0, 1] * 4), batch_size=4, shuffle=False)
columns = [
    tf.feature_column.numeric_column("size"),
    tf.feature_column.categorical_column_with_hash_bucket("word", 5),
]
receiver = tf.estimator.export.build_parsing_serving_input_receiver_fn(
    tf.feature_column.make_parse_example_spec(columns)
)
scores, exports = tf.estimator.train_and_evaluate(
    tf.estimator.LinearClassifier(columns, "model", optimizer="Adagrad"),
    tf.estimator.TrainSpec(rows, 2),
    tf.estimator.EvalSpec(rows, exporters=tf.estimator.BestExporter(serving_input_receiver_fn=receiver)),
)
show("scores", scores)
print(len(exports))
