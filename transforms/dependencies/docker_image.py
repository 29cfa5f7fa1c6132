import re
from collections.abc import Iterator

from tfcodemod.api import Finding, Project, rule

from ._installers import is_docker_file
from ._needs import modules_on_compat

_OLD = r"(?:[01]\.|2\.(?:\d|1[0-5])(?!\d))"
_IMAGE = r"""^[ \t]*(?:(?i:FROM)[ \t]+(?:--\S+[ \t]+)?|image:[ \t]*["']?|ARG[ \t]+\w+=["']?)"""
_TAG = r"[\w.-]*"
_ADVICE = {
    rf"{_IMAGE}(\S*tensorflow(?:/tensorflow:(?:{_OLD}|\S*py3)|:\S*-tf1){_TAG})": (
        "has an old TensorFlow: start from `tensorflow/tensorflow:latest` and install `tf-keras`"
    ),
    rf"{_IMAGE}(\S*(?:python:(?:2|3\.\d(?!\d))|ubuntu:(?:1\d|20)\.){_TAG})": (
        "has a Python that TensorFlow no longer supports: start from `python:3.11` or later"
    ),
    rf"{_IMAGE}(\S*nvidia/cuda:(?:\d|1[01])\.{_TAG})": (
        "has a CUDA that TensorFlow no longer supports: install `tensorflow[and-cuda]`"
    ),
}


@rule("docker-image", project=True)
def report_old_images(project: Project) -> Iterator[Finding]:
    """An image that is old, or installs an old TensorFlow, cannot run migrated code.

    The rest of a Dockerfile depends on its base image, so it is reported and not edited.
    """
    paths = sorted(filter(is_docker_file, project.targets))
    for path in paths if paths and modules_on_compat(project) else ():
        from ._old_pins import old_pins_in, reports  # `packaging` is slow to import.

        document = project.document(path)
        images = [
            document.manual(match.span(1), f"`{match[1]}` {advice}")
            for pattern, advice in _ADVICE.items()
            for match in re.finditer(pattern, document.text, re.MULTILINE)
        ]
        yield from images
        yield from reports(document, old_pins_in(document.text), images)
