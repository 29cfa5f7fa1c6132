"""Makes tf-keras compute what standalone Keras did. The first call holds for the whole process."""

from typing import Any

import tensorflow.compat.v1 as tf

from . import keras_patching  # noqa: F401  It has to see the release before the others rely on it.
from .keras_batches import (
    slice_sparse_matrices,
    validate_in_order,
    weigh_batch_metrics,
    weigh_generated_batches,
)
from .keras_behavior import (
    count_masked_steps,
    name_weights_after_recurrent_layer,
    transform_images_by_row,
)
from .keras_channels import move_channels_last_on_a_cpu
from .keras_seeding import seed_from_numpy, shuffle_the_last_order
from .keras_standalone_insides import (
    initialize_all_variables,
    keep_added_losses_in_a_list,
    let_metrics_be_appended,
    share_one_session,
    start_variables_from_others,
)
from .keras_standalone_layers import (
    call_own_initializers_plainly,
    give_own_layers_plain_shapes,
    let_layers_be_edited,
    let_own_layers_list_their_weights,
    load_grus_of_one_bias,
    number_layers_from_one,
    resize_by_corners,
    save_own_layers_without_their_arguments,
    track_no_attributes,
    trust_declared_output_shapes,
)
from .keras_standalone_models import (
    always_take_the_learning_phase,
    find_standalone_optimizers,
    freeze_models_without_their_layers,
    name_metrics_as_given,
    negate_cosine_metric,
    pass_logs_by_position,
    pickle_as_hdf5,
    round_for_accuracy,
    save_as_hdf5,
    show_validation_data_to_callbacks,
    take_hinge_labels_as_given,
)
from .keras_statistics import (
    clip_probabilities,
    correct_moving_variance,
    debias_moving_averages,
    skip_zero_weights,
    sum_activity_losses,
)

_made: list[Any] = []


def restore_2_2() -> None:
    _make(
        weigh_batch_metrics,
        track_no_attributes,
        negate_cosine_metric,
        take_hinge_labels_as_given,
        skip_zero_weights,
        debias_moving_averages,
        let_metrics_be_appended,
        share_one_session,
    )


def restore_2_3() -> None:
    _make(
        count_masked_steps,
        name_metrics_as_given,
    )


def _make(*of_one_release: Any) -> None:
    if not _made:
        tf.get_logger().addFilter(lambda record: "non-resource" not in record.getMessage())
        _made[:] = (
            tf.disable_v2_behavior,
            slice_sparse_matrices,
            validate_in_order,
            weigh_generated_batches,
            name_weights_after_recurrent_layer,
            transform_images_by_row,
            number_layers_from_one,
            let_layers_be_edited,
            load_grus_of_one_bias,
            resize_by_corners,
            move_channels_last_on_a_cpu,
            save_own_layers_without_their_arguments,
            give_own_layers_plain_shapes,
            let_own_layers_list_their_weights,
            trust_declared_output_shapes,
            freeze_models_without_their_layers,
            save_as_hdf5,
            always_take_the_learning_phase,
            pickle_as_hdf5,
            pass_logs_by_position,
            find_standalone_optimizers,
            show_validation_data_to_callbacks,
            seed_from_numpy,
            call_own_initializers_plainly,
            shuffle_the_last_order,
            sum_activity_losses,
            clip_probabilities,
            round_for_accuracy,
            correct_moving_variance,
            keep_added_losses_in_a_list,
            initialize_all_variables,
            start_variables_from_others,
            *of_one_release,
        )
        for change in _made:
            change()
