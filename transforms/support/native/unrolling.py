"""Runs a recurrent cell over a sequence, in the scopes that TensorFlow 1 used."""

from typing import Any

import tensorflow as tf

from .store import variable_scope


def _advance(cell: Any, inputs: Any, state: Any, time: Any, lengths: Any) -> Any:
    """Past its end, a sequence gives zeros and keeps its state."""
    output, new = cell(inputs, state)
    if lengths is None:
        return output, new
    goes_on = (time < tf.cast(lengths, tf.int32))[:, None]
    kept = [
        tf.where(goes_on, *it)
        for it in zip(tf.nest.flatten(new), tf.nest.flatten(state), strict=True)
    ]
    return tf.where(goes_on, output, tf.zeros_like(output)), tf.nest.pack_sequence_as(new, kept)


def _start(cell: Any, state: Any, example: Any, axis: int, dtype: Any) -> Any:
    size = example.shape[axis] or tf.shape(example)[axis]
    return cell.zero_state(size, dtype) if state is None else state


def static_rnn(
    cell: Any,
    inputs: Any,
    initial_state: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> Any:
    outputs, state = [], _start(cell, initial_state, inputs[0], 0, dtype)
    with variable_scope(scope or "rnn") as entered:
        for time, step in enumerate(inputs):
            output, state = _advance(cell, step, state, time, sequence_length)
            outputs.append(output)
            entered.reuse_variables()
    return outputs, state


def dynamic_rnn(
    cell: Any,
    inputs: Any,
    sequence_length: Any = None,
    initial_state: Any = None,
    dtype: Any = None,
    parallel_iterations: Any = None,
    swap_memory: bool = False,
    time_major: bool = False,
    scope: Any = None,
) -> Any:
    steps = tf.convert_to_tensor(inputs) if time_major else tf.transpose(inputs, [1, 0, 2])
    count, batch = tf.shape(steps)[0], steps.shape[1]
    start = _start(cell, initial_state, steps, 1, dtype)
    rows = tf.TensorArray(steps.dtype, count).unstack(steps)

    def advance(time: Any, outputs: Any, *flat: Any) -> Any:
        state = tf.nest.pack_sequence_as(cell.state_size, flat)
        output, state = _advance(cell, rows.read(time), state, time, sequence_length)
        parts = zip(tf.nest.flatten(state), flat, strict=True)
        return (
            time + 1,
            outputs.write(time, output),
            *(tf.ensure_shape(new, old.shape) for new, old in parts),
        )

    with variable_scope(scope or "rnn"):
        first = 0, tf.TensorArray(steps.dtype, count), *tf.nest.flatten(start)
        _, outputs, *last = tf.while_loop(lambda time, *_: time < count, advance, first)
    outputs = tf.ensure_shape(outputs.stack(), [steps.shape[0], batch, cell.output_size])
    state = tf.nest.pack_sequence_as(cell.state_size, last)
    return outputs if time_major else tf.transpose(outputs, [1, 0, 2]), state


def _backwards(steps: Any, lengths: Any, axis: int) -> Any:
    if lengths is None:
        return tf.reverse(steps, [axis])
    return tf.reverse_sequence(steps, lengths, axis, 1 - axis)


def bidirectional_dynamic_rnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Any,
    sequence_length: Any = None,
    initial_state_fw: Any = None,
    initial_state_bw: Any = None,
    dtype: Any = None,
    parallel_iterations: Any = None,
    swap_memory: bool = False,
    time_major: bool = False,
    scope: Any = None,
) -> Any:
    lengths, axis = sequence_length, 0 if time_major else 1
    settings = {"dtype": dtype, "time_major": time_major}
    with variable_scope(scope or "bidirectional_rnn"):
        ahead, last = dynamic_rnn(
            cell_fw, inputs, lengths, initial_state_fw, scope="fw", **settings
        )
        inputs = _backwards(inputs, lengths, axis)
        back, first = dynamic_rnn(
            cell_bw, inputs, lengths, initial_state_bw, scope="bw", **settings
        )
    return (ahead, _backwards(back, lengths, axis)), (last, first)


def static_bidirectional_rnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Any,
    initial_state_fw: Any = None,
    initial_state_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> Any:
    def turned(steps: Any) -> Any:
        return tf.unstack(_backwards(tf.stack(steps), sequence_length, 0))

    with variable_scope(scope or "bidirectional_rnn"):
        ahead, last = static_rnn(cell_fw, inputs, initial_state_fw, dtype, sequence_length, "fw")
        back, first = static_rnn(
            cell_bw, turned(inputs), initial_state_bw, dtype, sequence_length, "bw"
        )
    return [tf.concat(pair, 1) for pair in zip(ahead, turned(back), strict=True)], last, first


def rnn_decoder(
    decoder_inputs: Any, initial_state: Any, cell: Any, loop_function: Any = None, scope: Any = None
) -> Any:
    outputs: list[Any] = []
    state = initial_state
    with variable_scope(scope or "rnn_decoder") as entered:
        for time, step in enumerate(decoder_inputs):
            if loop_function and time:
                with variable_scope("loop_function", reuse=True):
                    step = loop_function(outputs[-1], time)
            output, state = cell(step, state)
            outputs.append(output)
            entered.reuse_variables()
    return outputs, state
