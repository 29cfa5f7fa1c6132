"""Changes tf-keras from outside, where no argument brings an old behaviour back."""

import functools
import warnings
from collections.abc import Callable
from typing import Any

from tf_keras import __version__

if not __version__.startswith("2.22."):
    warnings.warn(
        f"{__package__} patches private code of tf-keras 2.22, but this is {__version__}. It may "
        "fail or compute other numbers: install tf-keras 2.22, or migrate with a newer tfcodemod",
        stacklevel=1,
    )


def replaces(owner: Any, name: str) -> Callable[[Any], None]:
    """Put a function in the place of `owner.name`. Its first argument is what was there."""

    def install(patch: Any) -> None:
        original = getattr(owner, name)
        if not hasattr(original, patch.__qualname__):  # set by this, or another project's copy
            replaced = functools.wraps(original)(lambda *a, **k: patch(original, *a, **k))
            setattr(replaced, patch.__qualname__, True)
            setattr(owner, name, replaced)

    return install
