"""Which files can ask for a package, and whose code each of them serves."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator

from tfcodemod.source.ignore import with_parents

_DOCKER = re.compile(r"(.*\.)?(docker|container)file([._-].*)?|(docker-)?compose([.-].*)?\.ya?ml")
_LOCK = re.compile(r".*[.-]lock(\.\w+)?|pylock\..*toml")
_BY_NAME = re.compile(
    r"(.*(require|constraint|depend|deps|reqs|packages|install|setup|env|conda|freeze).*"
    r"|makefile|pipfile|justfile|jenkinsfile|singularity|postbuild)"
)
_SUFFIXES = {
    *".bash .bat .cfg .cmd .def .in .ini .lock .mk .pbs .pip .ps1 .sbatch .sh .slurm".split(),
    *".toml .txt .yaml .yml .zsh".split(),
}
_PROSE = re.compile(r"readme|change|history|news|licen[sc]e|notice|notes|todo|release|.*log\b")
_FOLDERS_OF_PINS = {"requirements", "docs", "env", "envs", "conda", ".ci", ".github"}
# A folder with more files of one suffix holds data, such as a label file for each image.
_MOST_ALIKE = 100


def is_docker_file(path: str) -> bool:
    return bool(_DOCKER.fullmatch(posixpath.basename(path).lower()))


def is_lock_file(path: str) -> bool:
    return bool(_LOCK.fullmatch(posixpath.basename(path).lower()))


def installers_among(paths: Collection[str]) -> Iterator[str]:
    """Lists, settings and scripts, apart from Python's and Docker's."""
    kinds = {path: (posixpath.dirname(path), posixpath.splitext(path)[1].lower()) for path in paths}
    alike = Counter(kinds.values())
    for path, kind in kinds.items():
        name, suffix = posixpath.basename(path).lower(), kind[1]
        if (suffix in _SUFFIXES or not suffix) and not is_docker_file(path):
            is_plain = suffix and alike[kind] <= _MOST_ALIKE and not _PROSE.match(name)
            if is_plain or _BY_NAME.fullmatch(name):
                yield path


class Served:
    """The folder, with its final slash, whose code a file lists the requirements of."""

    def __init__(self, modules: Collection[str]) -> None:
        self._with_code = with_parents(path for path in modules if not path.endswith("setup.py"))

    def __call__(self, path: str) -> str:
        folder = posixpath.dirname(path)
        if posixpath.basename(folder).lower() in _FOLDERS_OF_PINS:
            folder = posixpath.dirname(folder)
        while folder and folder not in self._with_code:
            folder = posixpath.dirname(folder)
        return posixpath.join(folder, "")
