"""The requirements in a notebook's `pip install` commands."""

import re
from dataclasses import replace
from itertools import pairwise

from tfcodemod.api import Document, Edit

from .._versions import is_obsolete, is_renamed
from .pin import Pin, PinList, pin_between

_ARGUMENTS = r"""(?:\\\n|'[^'\n]*'|"[^"\n]*"|[^\n;&|#])*"""
_INSTALL = re.compile(rf"#.*|\bpip[\d.]*(?: +-\S+)* +install\b({_ARGUMENTS})")
_WORD = re.compile(r"""(['"])(.*?)\1|((?:\{.*?\}|\S)+)""")
# The options of pip and uv that take the next word, and a redirection.
_TAKES_A_VALUE = re.compile(
    r"-[UIqv]*[rcefitCpP]|\d?>>?"
    r"|--(requirement|constraint|build-constraint|override|editable|group|extra|target|root|prefix"
    r"|src|platform|python|python-version|implementation|abi|upgrade-strategy|upgrade-package"
    r"|config-settings?|(global|install|build)-option|no-binary|only-binary|progress-bar|report"
    r"|root-user-action|index|(extra-)?index-url|default-index|index-strategy|find-links|log"
    r"|keyring-provider|proxy|retries|resume-retries|timeout|exists-action|trusted-host|cert"
    r"|client-cert|cache-dir|use-feature|use-deprecated|resolution|prerelease|link-mode)"
)


def installed_by(notebook: Document) -> PinList:
    pins = []
    for magic in notebook.source.magics:
        for command in _INSTALL.finditer(magic.text):
            if command[1] is not None:
                pins += _pins(notebook, command, magic.start)
    return PinList(pins)


def _pins(notebook: Document, command: re.Match[str], offset: int) -> list[Pin]:
    words = list(_WORD.finditer(command.string, *command.span(1)))
    values = {after for word, after in pairwise(words) if _TAKES_A_VALUE.fullmatch(word[0])}
    pins = list(filter(None, (_pin(notebook, it, offset) for it in words if it not in values)))
    # One has to stay, or the command would have nothing to install.
    needed = (pin for pin in pins if not is_obsolete(pin.name))
    staying = min(needed, key=lambda pin: is_renamed(pin.name), default=None)
    return [
        replace(pin, removal=notebook.replace((pin.span[0] - 1, pin.span[1]), ""))
        if staying and pin is not staying and command.string[pin.span[0] - offset - 1] == " "
        else pin
        for pin in pins
    ]


def _pin(notebook: Document, word: re.Match[str], offset: int) -> Pin | None:
    text = word[2] or word[3] or ""
    pin = pin_between(text, 0, len(text))
    if pin is None or pin.span[1] != len(text):
        return None
    start, end = offset + word.start(), offset + word.end()

    def spell(name: str, wanted: str) -> str:
        """To a shell, `>` is a redirection."""
        quote = word[1] or ('"' if wanted else "")
        return f"{quote}{name}{wanted}{quote}"

    def add_next(name: str, wanted: str) -> Edit:
        return notebook.insert(end, f" {spell(name, wanted)}")

    return replace(pin, span=(start, end), spell=spell, add_next=add_next)
