"""The names of a model's modes, which many programs use without any Estimator."""


class ModeKeys:
    """`PREDICT` is the name in `tf.estimator`, and `INFER` that in `tf.contrib.learn`."""

    TRAIN = "train"
    EVAL = "eval"
    PREDICT = "infer"
    INFER = PREDICT

    @classmethod
    def validate(cls, key: str) -> None:
        if key not in (cls.TRAIN, cls.EVAL, cls.INFER):
            raise ValueError(f"Invalid mode {key}.")
