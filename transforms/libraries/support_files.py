import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from tfcodemod.analysis.names import SUPPORT_PACKAGE
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix, NewFile
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import rule
from tfcodemod.rule.support import SUPPORT_KEY

_SUPPORT = Path(__file__).parent.parent / "support"
_SIBLING = re.compile(r"^\s*from \.(\w+) import|^\s*from \. import (\w+)", re.MULTILINE)


@rule("support-files", project=True)
def copy_support_files(project: Project) -> Iterator[Finding]:
    """Copies the modules that stand in for a removed library into the project, as `tf_legacy`."""
    users = {
        key: finding
        for finding in reversed(project.findings)
        for key in (finding.fix.needs if finding.fix else ())
        if key.startswith(SUPPORT_KEY)
    }
    for key, user in users.items():
        _, name, folder = key.split(":", 2)
        files = [
            NewFile(path, (_SUPPORT / f"{file}.py").read_text("utf-8"))
            for file in ["__init__", *_with_imports(name)]
            if (path := posixpath.join(folder, SUPPORT_PACKAGE, f"{file}.py")) not in project.files
        ]
        yield project.document(user.path).safe(
            (user.start, user.end),
            f"adds `{posixpath.join(folder, SUPPORT_PACKAGE, name)}.py`",
            files,
            Fix(provides=(key,)),
            on_demand=True,
        )


def _with_imports(name: str) -> list[str]:
    names = [name]
    for known in names:
        for groups in _SIBLING.findall((_SUPPORT / f"{known}.py").read_text("utf-8")):
            names += [sibling for sibling in groups if sibling and sibling not in names]
    return names
