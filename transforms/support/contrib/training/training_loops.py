"""The training and evaluation loops of `tf.contrib.training`."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training import evaluation

StopAfterNEvalsHook = evaluation._StopAfterNEvalsHook
evaluate_once = evaluation._evaluate_once
get_or_create_eval_step = evaluation._get_or_create_eval_step


def train(
    train_op: Any,
    logdir: str | None,
    master: str = "",
    is_chief: bool = True,
    scaffold: Any = None,
    hooks: Sequence[Any] | None = None,
    chief_only_hooks: Sequence[Any] | None = None,
    save_checkpoint_secs: int | None = 600,
    save_summaries_steps: int | None = 100,
    config: Any = None,
    max_wait_secs: int = 7200,
) -> Any:
    """Run `train_op` until a hook or the input stops it, and return its last value."""
    loss = None
    with tf.train.MonitoredTrainingSession(
        master,
        is_chief,
        logdir,
        scaffold,
        hooks,
        chief_only_hooks,
        save_checkpoint_secs,
        save_summaries_steps,
        config=config,
        max_wait_secs=max_wait_secs,
    ) as session:
        while not session.should_stop():
            loss = session.run(train_op)
    return loss


def evaluate_repeatedly(
    checkpoint_dir: str,
    master: str = "",
    scaffold: Any = None,
    eval_ops: Any = None,
    feed_dict: Any = None,
    final_ops: Any = None,
    final_ops_feed_dict: Any = None,
    eval_interval_secs: float = 60,
    hooks: Sequence[Any] | None = None,
    config: Any = None,
    max_number_of_evaluations: int | None = None,
    timeout: float | None = None,
    timeout_fn: Callable[[], bool] | None = None,
) -> Any:
    """Evaluate each new checkpoint, and return the last value of `final_ops`."""
    paths = tf.train.checkpoints_iterator(checkpoint_dir, eval_interval_secs, timeout, timeout_fn)
    result = None
    for path in itertools.islice(paths, max_number_of_evaluations):
        result = evaluate_once(
            path,
            master,
            scaffold,
            eval_ops,
            feed_dict,
            final_ops,
            final_ops_feed_dict,
            hooks,
            config,
        )
        # The session froze the graph, but the next evaluation adds its step counter's update.
        tf.get_default_graph()._unsafe_unfinalize()
    return result


def wait_for_new_checkpoint(
    checkpoint_dir: str,
    last_checkpoint: str | None = None,
    seconds_to_sleep: float = 1,
    timeout: float | None = None,
) -> Any:
    """The path of a checkpoint other than `last_checkpoint`, or None after `timeout` seconds."""
    started = time.monotonic()
    while (path := tf.train.latest_checkpoint(checkpoint_dir)) in (None, last_checkpoint):
        if timeout is not None and time.monotonic() - started + seconds_to_sleep > timeout:
            return None
        time.sleep(seconds_to_sleep)
    return path


class SummaryAtEndHook(tf.train.SessionRunHook):  # type: ignore[misc]
    """Writes `summary_op`, or all summaries, once an evaluation has ended."""

    def __init__(
        self,
        log_dir: str | None = None,
        summary_writer: Any = None,
        summary_op: Any = None,
        feed_dict: Any = None,
    ) -> None:
        if log_dir is None and summary_writer is None:
            raise ValueError("Summaries need a place to go: pass a folder or a writer")
        self._writer = summary_writer or tf.summary.FileWriterCache.get(log_dir)
        self._summary_op, self._feed_dict = summary_op, feed_dict

    def begin(self) -> None:
        self._step = tf.train.get_or_create_global_step()
        if self._summary_op is None:
            self._summary_op = tf.summary.merge_all()

    def end(self, session: tf.Session) -> None:
        if self._summary_op is not None:
            self._writer.add_summary(*session.run([self._summary_op, self._step], self._feed_dict))
        self._writer.flush()
