"""Reports the data sets that shipped inside `tf.contrib.learn`."""

from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from .contrib import replace_contrib

_LEARN = "tensorflow.contrib.learn"


@replace_contrib.also(calls={_LEARN, SUPPORT_PACKAGE})
def report_missing_data_set(call: Call, module: Module) -> Iterator[Finding]:
    if not (call.name.startswith(_LEARN) and last_part(call.name) == "load_dataset"):
        return
    argument = call.argument(0, "name")
    if argument and module.literal_of(argument) not in (None, "mnist"):
        yield module.manual(
            argument,
            "of the data sets that came with TensorFlow, only `mnist` can still be loaded. "
            "Take this one from `sklearn.datasets` or `tensorflow_datasets`.",
        )
