"""`tf.contrib.factorization.KMeansClustering`, which unlike its successor has a default seed."""

from __future__ import annotations

from typing import Any

from . import tf_estimator


class KMeansClustering(tf_estimator.experimental.KMeans):  # type: ignore[misc]
    def __init__(
        self,
        num_clusters: int,
        model_dir: str | None = None,
        initial_clusters: Any = "random",
        distance_metric: str = "squared_euclidean",
        random_seed: int = 0,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        first = num_clusters, model_dir, initial_clusters, distance_metric, random_seed
        super().__init__(*first, *args, **kwargs)
