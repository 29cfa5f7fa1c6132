import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, rule
from tfcodemod.knowledge.tensorflow.signs import era_names
from tfcodemod.names.dotted import longest_prefix

_HEADER = re.compile(r"\s*%%(?:write)?file +(?:-a +|--append +)?(\S+\.py)\b")
_IMPORT = re.compile(r"^\s*import tensorflow(?: as (\w+))?\s*(?:#.*)?$", re.MULTILINE)


@rule("written-file", nodes={ast.Module})
def report_written_files(_: ast.Module, module: Module) -> Iterator[Finding]:
    """A notebook cell that writes a Python file with `%%writefile` is text, and is not migrated.

    Where that text uses a name of TensorFlow 1, run the cell, migrate the file that it writes,
    and paste the result back.
    """
    for magic in module.source.magics:
        header, imported = _HEADER.match(magic.text), _IMPORT.search(magic.text)
        if header and imported:
            for member in re.findall(
                rf"(?<![\w.]){imported[1] or 'tensorflow'}(\.[\w.]+)", magic.text
            ):
                if _is_old(f"tensorflow{member}"):
                    message = f"this cell writes `{header[1]}`, which uses `tensorflow{member}`"
                    advice = "migrate that file, and paste it back"
                    yield module.manual((magic.start, magic.start), f"{message}: {advice}")
                    break


def _is_old(name: str) -> bool:
    tables = (era_names("tensorflow0_only"), era_names("tensorflow1_only"), {"tensorflow.contrib"})
    return any(longest_prefix(name, names) for names in tables)
