"""The requirements in a conda environment file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from packaging.specifiers import SpecifierSet

from tfcodemod.api import Document, Edit

from .._needs import KERAS_2
from .._versions import is_framework, lenient_specifier
from .pin import Pin, PinList, Pythons, after_line, pin_on_line, without_line

_DEPENDENCIES = re.compile(r"^dependencies:[^\[\n]*\n((?:[ \t#-].*\n?|\n)*)", re.MULTILINE)
_ITEM = re.compile(r"""^(?P<prefix>[ \t]*-[ \t]+)["']?(?=\S)""", re.MULTILINE)
_PIP_KEY = re.compile(r"""pip["']?[ \t]*:[ \t]*(?P<inline>[^\s#])?""")
_CLAUSE = r"[=<>!~]*[ \t]*[\d*][\w.*+]*"
_PACKAGE = re.compile(
    r"(?P<channel>[\w/.-]+::)?(?P<name>[\w.-]+)"
    rf"(?:(?:[ \t]+|(?=[=<>!~]))(?P<versions>{_CLAUSE}(?:[ \t]*[,|][ \t]*{_CLAUSE})*)"
    r"(?P<build>(?:=|[ \t]+)[\w*.+]+)?)?"
    r"""(?=["']?[ \t]*(?:#|$))""",
    re.MULTILINE,
)


def conda_lists(document: Document) -> Iterator[PinList]:
    """One list, of conda's packages and pip's. What is added goes to pip, whatever the channels."""
    text = document.text
    block = _DEPENDENCIES.search(text)
    items = list(_ITEM.finditer(text, *block.span(1))) if block else []
    if not items:
        return
    prefix = items[0]["prefix"]
    of_pip = [item for item in items if item[0].index("-") > prefix.index("-")]
    of_conda = [item for item in items if item[0].index("-") <= prefix.index("-")]
    key = next(filter(None, (_PIP_KEY.match(text, item.end()) for item in of_conda)), None)
    pins = list(filter(None, (_conda_pin(document, item) for item in of_conda)))
    heading = [] if any(pin.name == "pip" for pin in pins) else [f"{prefix}pip"]
    heading = [] if key else [*heading, f"{prefix}pip:"]
    pip_prefix = of_pip[0]["prefix"] if of_pip else f"  {prefix}"
    last = of_pip[-1].start() if of_pip else (key or items[-1]).start()

    # TensorFlow and Keras leave conda's part. With the last line goes the need for a line end.
    ends_bare = "\n" not in text[last:] and any(
        pin.span[0] > last and is_framework(pin.name) and pin.name != KERAS_2 for pin in pins
    )

    def add_to_pip(name: str, versions: str) -> list[Edit]:
        # Equal edits are made once, so all the additions share one heading.
        lines = [*heading, pip_prefix + name + versions]
        edits = [after_line(document, last, line) for line in lines]
        if ends_bare:
            edits = [document.insert(len(text), f"{line}\n") for line in lines]
        return [edit._replace(rank=rank) for rank, edit in enumerate(edits)]

    python = next((pin for pin in pins if pin.name == "python"), None)
    pins = [pin for pin in pins if pin is not python]
    pins += filter(None, (pin_on_line(document, item.end(), item[0]) for item in of_pip))
    add_next = None if key and key["inline"] else add_to_pip
    python = python or Pin(
        "python",
        SpecifierSet(),
        (items[0].start(), items[0].start()),
        lambda name, wanted: f"{prefix}{name}{_for_conda(wanted)}\n",
    )
    yield PinList(
        [replace(pin, add_next=add_next) for pin in pins],
        python=replace(python, pythons=Pythons.CHOSEN, is_conda=True),
    )


def _conda_pin(document: Document, item: re.Match[str]) -> Pin | None:
    match = _PACKAGE.match(document.text, item.end())
    if match is None:
        return None
    written = (match["versions"] or "").removesuffix(".")
    # Without an operator, too, `1.15` takes any 1.15.x. Python has no versions like `1.0.2k`.
    versions = lenient_specifier(re.sub(r"^(?=[\d.]+$)", "=", written))
    return Pin(
        match["name"],
        SpecifierSet("==0") if versions is None else versions,
        match.span(),
        lambda name, wanted: (match["channel"] or "") + name + _for_conda(wanted),
        without_line(document, match.span()),
        is_conda=True,
        has_build=bool(match["build"]),
    )


def _for_conda(versions: str) -> str:
    return re.sub(r"^==(.*)\.\*$", r"=\1", versions)
