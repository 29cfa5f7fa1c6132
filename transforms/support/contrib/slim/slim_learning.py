"""slim's training loop, with checkpoints and summaries kept by a `tf.train.Supervisor`."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

_DEFAULT: Any = tf.train.Supervisor.USE_DEFAULT


def train_step(
    sess: tf.Session,
    train_op: tf.Tensor,
    global_step: tf.Variable,
    train_step_kwargs: Mapping[str, Any],
) -> tuple[Any, bool]:
    """Runs one step. Returns the loss, and whether to stop."""
    started = time.monotonic()
    loss, step = sess.run([train_op, global_step])
    seconds = time.monotonic() - started
    if "should_log" in train_step_kwargs and sess.run(train_step_kwargs["should_log"]):
        tf.logging.info("global step %d: loss = %.4f (%.3f sec/step)", step, loss, seconds)
    return loss, "should_stop" in train_step_kwargs and sess.run(train_step_kwargs["should_stop"])


def train(
    train_op: tf.Tensor,
    logdir: str | None,
    train_step_fn: Callable[..., tuple[Any, bool]] = train_step,
    train_step_kwargs: Any = _DEFAULT,
    log_every_n_steps: int = 1,
    graph: tf.Graph | None = None,
    master: str = "",
    is_chief: bool = True,
    global_step: tf.Variable | None = None,
    number_of_steps: int | None = None,
    init_op: Any = _DEFAULT,
    init_feed_dict: Any = None,
    local_init_op: Any = _DEFAULT,
    init_fn: Callable[[tf.Session], Any] | None = None,
    ready_op: Any = _DEFAULT,
    summary_op: Any = _DEFAULT,
    save_summaries_secs: float = 600,
    summary_writer: Any = _DEFAULT,
    startup_delay_steps: int = 0,
    saver: tf.train.Saver | None = None,
    save_interval_secs: float = 600,
    sync_optimizer: Any = None,
    session_config: tf.ConfigProto | None = None,
    session_wrapper: Callable[[tf.Session], Any] | None = None,
    *,
    ignore_live_threads: bool = False,
) -> Any:
    """Goes on from the last checkpoint in `logdir`, up to `number_of_steps`. Returns the loss."""
    if number_of_steps is not None and number_of_steps <= 0:
        raise ValueError("Train for at least one step, or pass None for no limit")
    replicated = [each for each in tf.nest.flatten(sync_optimizer) if each is not None]
    graph = graph or tf.get_default_graph()
    with graph.as_default():
        if global_step is None:
            global_step = tf.train.get_or_create_global_step()
        if train_step_kwargs is _DEFAULT:
            train_step_kwargs = _stop_and_log(global_step, number_of_steps, log_every_n_steps)
        if local_init_op is _DEFAULT:
            local_init_op = tf.group(tf.local_variables_initializer(), tf.tables_initializer())
        ready_for_local_init = None
        if replicated:
            steps = [
                each.chief_init_op if is_chief else each.local_step_init_op for each in replicated
            ]
            local_init_op = tf.group(*steps, *([] if local_init_op is None else [local_init_op]))
            ready_for_local_init = replicated[0].ready_for_local_init_op
        leading = replicated if is_chief else []
        tokens = [each.get_init_tokens_op() for each in leading]
        supervisor = tf.train.Supervisor(
            graph,
            ready_op,
            ready_for_local_init,
            is_chief,
            init_op,
            init_feed_dict,
            local_init_op,
            logdir,
            summary_op,
            saver or tf.train.Saver(),
            global_step,
            save_summaries_secs,
            save_interval_secs,
            summary_writer=summary_writer,
            init_fn=init_fn,
        )
    if summary_writer is not None:
        train_step_kwargs["summary_writer"] = supervisor.summary_writer

    loss = None
    with supervisor.managed_session(master, session_config, start_standard_services=False) as sess:
        session = session_wrapper(sess) if session_wrapper else sess
        if is_chief and logdir:
            supervisor.start_standard_services(session)
        while not is_chief and session.run(global_step) < min(
            startup_delay_steps, number_of_steps or startup_delay_steps
        ):
            time.sleep(1)
        threads = supervisor.start_queue_runners(session)
        if leading:
            supervisor.start_queue_runners(
                session, [each.get_chief_queue_runner() for each in leading]
            )
            session.run(tokens)
        try:
            done = False
            while not (done or supervisor.should_stop()):
                loss, done = train_step_fn(session, train_op, global_step, train_step_kwargs)
        except tf.errors.OutOfRangeError:
            tf.logging.info("The input has ended. Stopping training.")
        supervisor.request_stop()
        if is_chief and logdir:
            supervisor.saver.save(session, supervisor.save_path, global_step=global_step)
            supervisor.stop(
                threads, close_summary_writer=False, ignore_live_threads=ignore_live_threads
            )
    return loss


def _stop_and_log(step: tf.Variable, last_step: int | None, log_every: int) -> dict[str, Any]:
    with tf.name_scope("train_step"):
        conditions = {"should_stop": step >= last_step if last_step else tf.constant(False)}
        if log_every > 0:
            conditions["should_log"] = tf.equal(step % log_every, 0)
        return conditions
