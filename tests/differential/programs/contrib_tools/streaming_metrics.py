import tensorflow as tf
from arrays import fixed, show
from tensorflow.contrib import metrics

scores, targets, weights = (tf.placeholder(tf.float32, [None]) for _ in range(3))
guess, truth = tf.cast(scores > 0.5, tf.int64), tf.cast(targets > 0.4, tf.int64)
classes = tf.stack([1 - scores, scores, targets], 1)
values, updates = metrics.aggregate_metric_map({
    "accuracy": metrics.streaming_accuracy(guess, truth, weights),
    "auc": metrics.streaming_auc(scores, truth, curve="PR"),
    "fn": metrics.streaming_false_negatives(guess, truth),
    "fp": metrics.streaming_false_positives(predictions=guess, labels=truth),
    "tn": metrics.streaming_true_negatives(guess, truth),
    "tp": metrics.streaming_true_positives(guess, truth),
    "mae": metrics.streaming_mean_absolute_error(scores, targets),
    "mse": metrics.streaming_mean_squared_error(scores, targets),
    "rmse": metrics.streaming_root_mean_squared_error(scores, targets),
    "relative": metrics.streaming_mean_relative_error(scores, targets, targets),
    "cosine": metrics.streaming_mean_cosine_distance(classes, classes * 0.3, 1),
    "iou": metrics.streaming_mean_iou(guess, truth, 2),
    "precision": metrics.streaming_precision(guess, truth),
    "recall": metrics.streaming_recall(guess, truth),
    "precisions": metrics.streaming_precision_at_thresholds(scores, truth, [0.2, 0.7]),
    "recalls": metrics.streaming_recall_at_thresholds(scores, truth, [0.2, 0.7]),
    "sensitivity": metrics.streaming_sensitivity_at_specificity(scores, truth, 0.5),
    "specificity": metrics.streaming_specificity_at_sensitivity(scores, truth, 0.5),
    "top": metrics.streaming_recall_at_k(classes, truth, 2),
    "top average": metrics.streaming_sparse_average_precision_at_k(classes, truth, 2),
    "top precision": metrics.streaming_sparse_precision_at_k(classes, truth, 2),
    "top recall": metrics.streaming_sparse_recall_at_k(classes, truth, 2),
    "mean": metrics.streaming_mean(scores, weights),
    "mean tensor": metrics.streaming_mean_tensor(tf.reduce_sum(classes, 0)),
    "less": metrics.streaming_percentage_less(scores, 0.3),
    "covariance": metrics.streaming_covariance(scores, targets, weights),
    "pearson": metrics.streaming_pearson_correlation(scores, targets),
    "concat": metrics.streaming_concat(classes),
    "concat some": metrics.streaming_concat(tf.transpose(classes), axis=1, max_size=8),
    "f1": metrics.f1_score(truth, scores),
    "f1 weighted": metrics.f1_score(truth, scores[:, None], weights[:, None], 5),
    "f1 scaled": metrics.f1_score(truth, tf.round(scores * 3) / 3, 2.0, 4),
})
batch = [metrics.accuracy(guess, truth, weights), metrics.accuracy(guess, truth)]
batch.append(metrics.confusion_matrix(truth, guess))
for variable in tf.local_variables():
    print("variable", variable.op.name)
with tf.Session() as session:
    session.run(tf.local_variables_initializer())
    for size in (6, 9):
        feed = {
            tensor: fixed(f"{index} {size}", [size], 0.0, 1.0)
            for index, tensor in enumerate([scores, targets, weights])
        }
        session.run(updates, feed)
    show("value", session.run(values))
    show("batch", session.run(batch, feed))
