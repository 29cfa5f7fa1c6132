"""Prints docs/replacements.md, from the tables in transforms/tables/contrib."""

from collections.abc import Iterator

from tfcodemod.transforms.compat.libraries._catalog import CORE, Namespace, Replacement, facades

OPENING = """\
# What replaces each name of tf.contrib

Made by `python scripts/list_replacements.py`. [Libraries](libraries.md) explains the three kinds
of replacement. A name that is not here has none, and its finding says what to write instead.

| Old module | Replaced by | Names |
|---|---|---|
"""


def source_of(replacement: Replacement) -> str:
    if replacement.module == CORE:
        return f"tf.{replacement.member}".rpartition(".")[0]
    return "tf_legacy" if replacement.support_module else str(replacement.module)


def rows_of(namespace: Namespace) -> Iterator[str]:
    by_source: dict[str, list[str]] = {}
    for name, replacement in sorted(namespace.members.items()):
        if replacement.module and not name.startswith("_"):
            new = replacement.member.rpartition(".")[2]
            is_renamed = new != name and not replacement.support_module
            text = f"`{name}` (as `{new}`)" if is_renamed else f"`{name}`"
            by_source.setdefault(source_of(replacement), []).append(text)
    old = namespace.name.removeprefix("tensorflow.")
    for source, names in sorted(by_source.items()):
        yield f"| `{old}` | `{source}` | {', '.join(names)} |\n"


def page() -> str:
    ordered = sorted(facades().values(), key=lambda namespace: namespace.name)
    return OPENING + "".join(row for namespace in ordered for row in rows_of(namespace))


if __name__ == "__main__":
    print(page(), end="")
