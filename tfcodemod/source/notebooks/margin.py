"""What IPython takes off the start of a cell's lines: shared indentation, and pasted prompts."""

import re

_LONG_STRING = re.compile(r"""(?s)("{3}|'{3}).*?\1""")
_PYTHON_PROMPT = r"[ \t]*(?:>>>|\.\.\.(?!:))[ \t]?"
_IPYTHON_PROMPT = r"[ \t]*(?:(?:\[nav\]|\[ins\])? ?In \[\d+\]: |\.{3,}: ?)"


def margin_of(cell: str) -> tuple[str, str]:
    """What a new line has to start with, and the pattern of what the lines that are there do."""
    indents = re.findall(r"(?m)^[ \t]*(?=\S)", cell)
    shared = min(indents, default="")
    shared = shared if all(indent.startswith(shared) for indent in indents) else ""
    or_shared = f"|{shared}" if shared else ""
    if ">>>" in cell and re.search(r"(?m)^[ \t]*>>>", _LONG_STRING.sub("", cell)):
        return f"{shared}>>> ", _PYTHON_PROMPT + or_shared
    if any(re.match(_IPYTHON_PROMPT, line) for line in cell.lstrip().split("\n", 2)[:2]):
        return f"{shared}   ...: ", _IPYTHON_PROMPT + or_shared
    return shared, ""
