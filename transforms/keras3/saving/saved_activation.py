import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Reference, rule
from tfcodemod.names.dotted import last_part

from .._origin import family_of
from .._spelling import from_root

_NAMES = "elu gelu leaky_relu log_softmax relu relu6 selu sigmoid softmax softplus softsign tanh"


@rule("saved-activation", references={f"tensorflow.nn.{name}" for name in _NAMES.split()})
def take_the_one_of_keras(reference: Reference, module: Module) -> Iterator[Finding]:
    """An activation of `tf.nn` becomes Keras's own, which a saved model can be loaded with."""
    node, user = reference.node, module.parent(reference.node)
    if isinstance(user, ast.Call) and node in user.args:
        layer = module.name_of(user.func)
        is_activation = layer.startswith("keras.layers.") and last_part(layer) != "Lambda"
    else:
        is_activation = isinstance(user, ast.keyword) and user.arg == "activation"
    name = last_part(reference.name)
    if is_activation and name in ("sigmoid", "softmax") and family_of(module).takes_entropy_itself:
        if not module.project.modules_that("call", "load_model"):
            return
        yield module.remark(node, "outside `tf.function`, a loss above 16 is no longer cut off")
    if is_activation:
        text, fix = from_root(module, f"keras.activations.{name}", node)
        message = "Keras 3 cannot load a model with TensorFlow's function"
        yield module.safe(node, message, module.replace(node, text), fix)
