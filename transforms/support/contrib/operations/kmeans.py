"""`tf.contrib.factorization.KMeans`."""

from __future__ import annotations

from typing import Any

from tensorflow.python.ops import clustering_ops


class KMeans(clustering_ops.KMeans):  # type: ignore[misc]
    """Chooses its first centres by `random_seed`, where its successor takes the graph's seed."""

    def __init__(
        self,
        inputs: Any,
        num_clusters: Any,
        initial_clusters: Any = "random",
        distance_metric: str = "squared_euclidean",
        use_mini_batch: bool = False,
        mini_batch_steps_per_iteration: int = 1,
        random_seed: int = 0,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        first = inputs, num_clusters, initial_clusters, distance_metric, use_mini_batch
        super().__init__(*first, mini_batch_steps_per_iteration, random_seed, *args, **kwargs)
        self._seed = random_seed
