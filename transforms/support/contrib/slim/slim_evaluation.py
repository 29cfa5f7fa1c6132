"""slim's evaluation of one checkpoint, or of each checkpoint as it is written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from ..training import training_loops

_ALL_SUMMARIES: Any = object()


def _hooks(
    logdir: str, num_evals: int, summary_op: Any, feed: Any, others: Sequence[Any] | None
) -> list[Any]:
    hooks = [training_loops.StopAfterNEvalsHook(num_evals)]
    if summary_op is _ALL_SUMMARIES:
        summary_op = tf.summary.merge_all()
    if summary_op is not None:
        hooks.append(training_loops.SummaryAtEndHook(logdir, None, summary_op, feed))
    return [*hooks, *(others or ())]


def _scaffold(init_op: Any, feed: Any, variables: Any, init_fn: Any = None) -> tf.train.Scaffold:
    saver = None if variables is None else tf.train.Saver(variables)
    return tf.train.Scaffold(init_op, feed, init_fn, saver=saver)


def evaluate_once(
    master: str,
    checkpoint_path: str,
    logdir: str,
    num_evals: int = 1,
    initial_op: Any = None,
    initial_op_feed_dict: Any = None,
    eval_op: Any = None,
    eval_op_feed_dict: Any = None,
    final_op: Any = None,
    final_op_feed_dict: Any = None,
    summary_op: Any = _ALL_SUMMARIES,
    summary_op_feed_dict: Any = None,
    variables_to_restore: Any = None,
    session_config: tf.ConfigProto | None = None,
    hooks: Sequence[Any] | None = None,
) -> Any:
    """Runs `eval_op` `num_evals` times, writes the summaries, and returns `final_op`."""
    return training_loops.evaluate_once(
        checkpoint_path,
        master,
        _scaffold(initial_op, initial_op_feed_dict, variables_to_restore),
        *(eval_op, eval_op_feed_dict, final_op, final_op_feed_dict),
        _hooks(logdir, num_evals, summary_op, summary_op_feed_dict, hooks),
        session_config,
    )


def evaluation_loop(
    master: str,
    checkpoint_dir: str,
    logdir: str,
    num_evals: int = 1,
    initial_op: Any = None,
    initial_op_feed_dict: Any = None,
    init_fn: Callable[..., Any] | None = None,
    eval_op: Any = None,
    eval_op_feed_dict: Any = None,
    final_op: Any = None,
    final_op_feed_dict: Any = None,
    summary_op: Any = _ALL_SUMMARIES,
    summary_op_feed_dict: Any = None,
    variables_to_restore: Any = None,
    eval_interval_secs: float = 60,
    max_number_of_evaluations: int | None = None,
    session_config: tf.ConfigProto | None = None,
    timeout: float | None = None,
    timeout_fn: Callable[[], bool] | None = None,
    hooks: Sequence[Any] | None = None,
) -> Any:
    """`evaluate_once` for each new checkpoint."""
    return training_loops.evaluate_repeatedly(
        checkpoint_dir,
        master,
        _scaffold(initial_op, initial_op_feed_dict, variables_to_restore, init_fn),
        *(eval_op, eval_op_feed_dict, final_op, final_op_feed_dict, eval_interval_secs),
        _hooks(logdir, num_evals, summary_op, summary_op_feed_dict, hooks),
        *(session_config, max_number_of_evaluations, timeout, timeout_fn),
    )
