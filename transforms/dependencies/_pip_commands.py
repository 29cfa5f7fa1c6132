"""The requirements in a notebook's `pip install` commands."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tfcodemod.api import Document, Edit

from ._pin import Pin, PinList, pin_between

_ARGUMENTS = r"""(?:\\\n|'[^'\n]*'|"[^"\n]*"|[^\n;&|#])*"""
_INSTALL = re.compile(rf"^[^#\n]*?\bpip[\d.]*(?: +-\S+)* +install\b({_ARGUMENTS})", re.MULTILINE)
_WORD = re.compile(r"""(['"])(.*?)\1|(\S+)""")
_TAKES_A_VALUE = {"-r", "-c", "-e", "-f", "-i", "-t", "--requirement", "--target", "--index-url"}


def installed_by(notebook: Document) -> PinList:
    return PinList(list(_pins(notebook)))


def _pins(notebook: Document) -> Iterator[Pin]:
    for magic in notebook.source.magics:
        for command in _INSTALL.finditer(magic.text):
            previous = ""
            for word in _WORD.finditer(magic.text, *command.span(1)):
                if previous not in _TAKES_A_VALUE and (pin := _pin(notebook, word, magic.start)):
                    yield pin
                previous = word[0]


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
