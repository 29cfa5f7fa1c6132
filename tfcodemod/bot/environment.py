"""Keeps tokens from the programs that the bot starts, and out of what it shows."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tfcodemod.bot.hosting import SERVICES
from tfcodemod.errors import UserError
from tfcodemod.report.markup import visible

_SECRET_VARIABLES = {
    *(name for service in SERVICES.values() for name in service.token_variables),
    *("CI_JOB_TOKEN", "ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"),
}
# Left by a git hook that started us, these would point git at the user's own repository.
_GIT_VARIABLES = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}
_SHORTEST_TOKEN = 8  # A shorter value would turn up in PATH by chance.


@contextmanager
def hidden_secrets() -> Iterator[Callable[[str], str]]:
    """Takes the tokens out of the environment, and yields a function that masks them in text.

    A variable that repeats a token, such as CI_REPOSITORY_URL, goes too. Errors are masked.
    """
    values = {os.environ.get(name, "").strip() for name in _SECRET_VARIABLES}
    tokens = sorted((v for v in values if len(v) >= _SHORTEST_TOKEN), key=len, reverse=True)

    def mask(text: str) -> str:
        for token in tokens:
            text = text.replace(token, "***")
        return text

    hidden = {
        name: os.environ.pop(name)
        for name, value in list(os.environ.items())
        if name in _SECRET_VARIABLES | _GIT_VARIABLES or mask(value) != value
    }
    try:
        yield mask
    except UserError as error:
        raise UserError(visible(mask(str(error)))) from None
    finally:
        os.environ.update(hidden)
