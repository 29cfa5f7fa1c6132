# pins: tensorflow==1.15.5
import tensorflow as tf
from arrays import RECORDING, fixed, show

columns = tf.feature_column
size = columns.numeric_column("size", [2])
word = columns.categorical_column_with_vocabulary_list("word", ["a", "b", "c"])
bins = columns.bucketized_column(columns.numeric_column("age"), [-0.3, 0.3])
wide = [size, word, columns.crossed_column([word, bins], 5)]
deep = [size, columns.embedding_column(word, 2), columns.indicator_column(bins)]


def dataset():
    features = {"size": fixed("size", [6, 2]), "age": fixed("age", [6]), "word": list("abcabx")}
    return tf.data.Dataset.from_tensors((features, [0, 1, 1, 0, 1, 0])).repeat(3)


MAKERS = {
    "linear": lambda **options: tf.estimator.LinearRegressor(wide, **options),
    "dnn": lambda **options: tf.estimator.DNNClassifier([3], deep, n_classes=3, **options),
    "both": lambda **options: tf.estimator.DNNLinearCombinedClassifier(
        linear_feature_columns=wide, dnn_feature_columns=deep, dnn_hidden_units=[3], **options
    ),
}
for name, make in MAKERS.items():
    if RECORDING:
        path = make().train(dataset, steps=1).latest_checkpoint()
        for part in tf.gfile.Glob(path + ".[di]*"):
            tf.gfile.Copy(part, part.replace(path, f"kept/{name}"))
    show(f"{name} restored", make().evaluate(dataset, checkpoint_path=f"kept/{name}")["loss"])
    model = make(warm_start_from=f"kept/{name}").train(dataset)
    print(model.get_variable_names())
    show(name, model.evaluate(dataset))
    show(name, next(model.predict(dataset)))
