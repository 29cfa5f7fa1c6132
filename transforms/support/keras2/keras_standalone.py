"""Makes tf-keras compute what standalone Keras computed on TensorFlow 1.

Like `disable_v2_behavior()`, this holds for the whole process and can be repeated. The first call
decides.
"""

from collections.abc import Callable

import tensorflow.compat.v1 as tf

from . import keras_batches as batches
from . import keras_behavior as behavior
from . import keras_seeding as seeding
from . import keras_standalone_layers as layers
from . import keras_standalone_models as models
from . import keras_statistics as statistics

_IN_BOTH = (
    tf.disable_v2_behavior,
    batches.slice_sparse_matrices,
    batches.validate_in_order,
    batches.weigh_generated_batches,
    behavior.name_weights_after_recurrent_layer,
    behavior.transform_images_by_row,
    layers.number_layers_from_one,
    layers.let_layers_be_edited,
    layers.resize_by_corners,
    layers.save_own_layers_without_their_arguments,
    layers.give_own_layers_plain_shapes,
    layers.let_own_layers_list_their_weights,
    layers.trust_declared_output_shapes,
    models.freeze_models_without_their_layers,
    models.save_as_hdf5,
    models.always_take_the_learning_phase,
    models.pickle_as_hdf5,
    models.pass_logs_by_position,
    models.find_standalone_optimizers,
    models.show_validation_data_to_callbacks,
    seeding.seed_from_numpy,
    layers.call_own_initializers_plainly,
    seeding.shuffle_the_last_order,
    statistics.sum_activity_losses,
    statistics.clip_probabilities,
    statistics.correct_moving_variance,
)
_made: list[Callable[[], None]] = []


def restore_2_2() -> None:
    """Behave as Keras 2.2.4."""
    _make(
        batches.weigh_batch_metrics,
        layers.track_no_attributes,
        models.negate_cosine_metric,
        statistics.skip_zero_weights,
        statistics.debias_moving_averages,
    )


def restore_2_3() -> None:
    """Behave as Keras 2.3.1."""
    _make(behavior.count_masked_steps, models.name_metrics_as_given)


def _make(*changes: Callable[[], None]) -> None:
    if not _made:
        _made.extend([*_IN_BOTH, *changes])
        for change in _made:
            change()
