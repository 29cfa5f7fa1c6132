import posixpath
import re
from collections.abc import Iterator

from tfcodemod.rule.finding import Finding
from tfcodemod.rule.project import Project
from tfcodemod.rule.rule import rule

_DOCKERFILE = re.compile(r"(?i)(.*\.)?dockerfile([._-].*)?")
_OLD_TENSORFLOW = r"(?:[01]\.|2\.(?:\d|1[0-5])(?!\d))"
_FROM = r"^[ \t]*(?i:FROM)[ \t]+(?:--\S+[ \t]+)?"
_ADVICE = {
    rf"{_FROM}(\S*tensorflow/tensorflow:(?:{_OLD_TENSORFLOW}|\S*py3)\S*|\S*tensorflow:\S*-tf1\S*)": (
        "has an old TensorFlow: start from `tensorflow/tensorflow:latest` and install `tf-keras`"
    ),
    rf"{_FROM}(\S*python:(?:2|3\.\d(?!\d))\S*|\S*ubuntu:(?:1\d|20)\.\S*)": (
        "has a Python that TensorFlow no longer supports: start from `python:3.11` or later"
    ),
    rf"{_FROM}(\S*nvidia/cuda:(?:\d|1[01])\.\S*)": (
        "has a CUDA that TensorFlow no longer supports: install `tensorflow[and-cuda]`"
    ),
    rf"^[^#\n]*?(?<![\w-])(tensorflow[-_]gpu\b|tensorflow(?:-cpu)? *(?:==?|-){_OLD_TENSORFLOW}[\d.]*"
    r"|tensorflow *< *2|(?i:keras)==?[12]\.[\d.]*)": (
        "installs an old release: install `tensorflow` and `tf-keras`"
    ),
}


@rule("docker-image", project=True)
def report_old_images(project: Project) -> Iterator[Finding]:
    """A Dockerfile that starts from an old image, or installs an old TensorFlow, cannot run
    migrated code.

    The rest of such a file depends on its base image, so it is reported and not edited.
    """
    paths = [path for path in project.targets if _DOCKERFILE.fullmatch(posixpath.basename(path))]
    if not paths:
        return
    from .planning import is_legacy

    for path in paths if any(map(is_legacy, project.facts.facts.values())) else ():
        document = project.document(path)
        for pattern, advice in _ADVICE.items():
            for match in re.finditer(pattern, document.text, re.MULTILINE):
                yield document.manual(match.span(1), f"`{match[1]}` {advice}")
