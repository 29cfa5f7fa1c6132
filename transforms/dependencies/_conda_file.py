"""The requirements in a conda environment file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from tfcodemod.api import Document, Edit

from ._pin import Pin, PinList, after_line, pin_on_line, plain, without_line

_DEPENDENCIES = re.compile(r"^dependencies:[^\[\n]*\n((?:[ \t#-].*\n?|\n)*)", re.MULTILINE)
_ITEM = re.compile(r"""^(?P<prefix>[ \t]*-[ \t]+)["']?(?=\w)""", re.MULTILINE)
_PACKAGE = re.compile(
    r"(?:[\w-]+::)?(?P<name>[\w.-]+)(?P<key>:)?"
    r"(?:[ \t]*(?P<operator>[=<>!~]*)[ \t]*(?P<versions>\d[\w.*,<>]*(?:(?<=[<>])=[\d.]+)?)"
    r"(?P<build>=[\w*.]+)?)?"
)
_END = re.compile(r"""["']?[ \t]*(?:#|$)""", re.MULTILINE)


def conda_lists(document: Document) -> Iterator[PinList]:
    """One list, of conda's packages and pip's. What is added goes to pip, whatever the channels."""
    block = _DEPENDENCIES.search(document.text)
    items = list(_ITEM.finditer(document.text, *block.span(1))) if block else []
    if not items:
        return
    prefix = items[0]["prefix"]
    of_pip = [item for item in items if len(item["prefix"]) > len(prefix)]
    pip_prefix = of_pip[0]["prefix"] if of_pip else f"  {prefix}"
    found = [_conda_pin(document, item) for item in items if item not in of_pip]
    has_pip = any(pin and pin.name == "pip" for pin in found)
    found += [pin_on_line(document, item.end(), item[0]) for item in of_pip]
    last = (of_pip or items)[-1].start()

    def add_to_pip(name: str, versions: str) -> list[Edit]:
        heading = (
            [] if of_pip else [f"{prefix}pip:"] if has_pip else [f"{prefix}pip", f"{prefix}pip:"]
        )
        lines = [*heading, pip_prefix + name + versions]
        # Equal edits are made once, so all the additions share one heading.
        edits = [after_line(document, last, line) for line in lines]
        return [edit._replace(rank=rank) for rank, edit in enumerate(edits)]

    yield PinList([replace(pin, add_next=add_to_pip) for pin in found if pin])


def _conda_pin(document: Document, item: re.Match[str]) -> Pin | None:
    match = _PACKAGE.match(document.text, item.end())
    if match is None or match["key"] or not _END.match(document.text, match.end()):
        return None
    operator, versions = match["operator"] or "", match["versions"] or ""
    if versions and operator in ("", "="):  # conda's `=1.15` takes any 1.15.x
        operator, versions = "==", versions.rstrip(".*") + ".*"
    try:
        specifier = SpecifierSet(operator + versions)
    except InvalidSpecifier:
        return None
    removal = without_line(document, match.span())
    return Pin(match["name"], specifier, match.span(), plain, removal, lambda *_: [], is_conda=True)
