"""Models as YAML, which Keras no longer reads or writes."""

import json
from typing import Any

import tensorflow as tf
import yaml


class _Loader(yaml.SafeLoader):  # type: ignore[misc]
    """Reads what Keras wrote, and unlike Keras runs no code that a file names."""


for _tag in "tuple", "list":
    _Loader.add_constructor(
        f"tag:yaml.org,2002:python/{_tag}", lambda it, node: it.construct_sequence(node, True)
    )
for _tag, _type in ("unicode", str), ("str", str), ("long", int):
    _Loader.add_constructor(
        f"tag:yaml.org,2002:python/{_tag}", lambda _, node, make=_type: make(node.value)
    )


def model_from_yaml(yaml_string: Any, custom_objects: Any = None) -> Any:
    as_json = json.dumps(yaml.load(yaml_string, _Loader))
    return tf.keras.models.model_from_json(as_json, custom_objects)


def to_yaml(model: Any, **options: Any) -> str:
    return str(yaml.safe_dump(json.loads(model.to_json()), **options))
