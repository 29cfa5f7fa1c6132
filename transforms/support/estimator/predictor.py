"""`tf.contrib.predictor`: a trained model as a function from arrays to arrays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import tensorflow.compat.v1 as tf

_DEFAULT_KEY = tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY


@dataclass
class Predictor:
    graph: tf.Graph
    session: Any
    feed_tensors: dict[str, tf.Tensor]
    fetch_tensors: dict[str, tf.Tensor]

    def __call__(self, input_dict: Mapping[str, Any]) -> Any:
        if unexpected := set(input_dict) - set(self.feed_tensors):
            raise ValueError(f"Got unexpected keys {unexpected}; expected {set(self.feed_tensors)}")
        feed = {self.feed_tensors[key]: x for key, x in input_dict.items() if x is not None}
        return self.session.run(self.fetch_tensors, feed)


def from_saved_model(
    export_dir: Any,
    signature_def_key: str | None = None,
    signature_def: Any = None,
    input_names: Mapping[str, str] | None = None,
    output_names: Mapping[str, str] | None = None,
    tags: str | None = None,
    graph: tf.Graph | None = None,
    config: Any = None,
) -> Predictor:
    """`tags` is one string, with commas between the tags."""
    session = tf.Session(graph=graph or tf.Graph(), config=config)
    with session.graph.as_default():
        tag_list = [tag.strip() for tag in (tags or tf.saved_model.SERVING).split(",")]
        signatures = tf.saved_model.load(session, tag_list, export_dir).signature_def
    if input_names is None or output_names is None:
        signature = signature_def or _choose(signatures, signature_def_key)
        input_names = {key: tensor.name for key, tensor in signature.inputs.items()}
        output_names = {key: tensor.name for key, tensor in signature.outputs.items()}
    feeds, fetches = (
        {key: session.graph.get_tensor_by_name(name) for key, name in names.items()}
        for names in (input_names, output_names)
    )
    return Predictor(session.graph, session, feeds, fetches)


def from_estimator(
    estimator: Any,
    serving_input_receiver_fn: Any,
    output_key: str | None = None,
    graph: tf.Graph | None = None,
    config: Any = None,
) -> Predictor:
    """Predict from the estimator's latest checkpoint."""
    graph = graph or tf.Graph()
    with graph.as_default():
        receiver = serving_input_receiver_fn()
        spec = estimator.model_fn(receiver.features, None, "infer", estimator.config)
        output = _choose(spec.export_outputs, output_key)
        signature = output.as_signature_def(receiver.receiver_tensors)
        creator = tf.train.ChiefSessionCreator(config=config, checkpoint_dir=estimator.model_dir)
        session = tf.train.MonitoredSession(creator)
    feeds, fetches = (
        {key: graph.get_tensor_by_name(tensor.name) for key, tensor in tensors.items()}
        for tensors in (signature.inputs, signature.outputs)
    )
    return Predictor(graph, session, feeds, fetches)


def _choose(signatures: Mapping[str, Any], key: str | None) -> Any:
    key = key or _DEFAULT_KEY
    if key not in signatures:
        raise ValueError(f"The model has no signature '{key}', only {sorted(signatures)}.")
    return signatures[key]
