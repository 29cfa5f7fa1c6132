import posixpath
from collections.abc import Iterator
from pathlib import PurePosixPath

from tfcodemod.api import Finding, Project, rule
from tfcodemod.errors import FileError

_ENDING = "_pb2"
_MESSAGE = (
    "`{}` was made by a protoc older than 3.19, and fails to import with the protobuf that "
    "TensorFlow needs. Generate it again: `python -m grpc_tools.protoc --python_out=. -I. X.proto`."
)


@rule("generated-protobuf", project=True)
def report_outdated_protobuf_modules(project: Project) -> Iterator[Finding]:
    """Reports a `_pb2.py` file that today's protobuf refuses to import.

    Generated files are never edited, so the finding stands at the first import of each.
    """
    seen: set[str] = set()
    for path in sorted(project.facts.outlines.keys() & set(project.targets)):
        if not project.facts.facts[path].era.is_tf1:
            continue
        for name in project.facts.outlines[path].imports:
            generated = _file_of(name, path, project) if _ENDING in name else None
            if generated and generated not in seen:
                seen.add(generated)
                if _is_outdated(generated, project):
                    document, stem = project.document(path), PurePosixPath(generated).stem
                    start = max(document.text.find(stem), 0)
                    yield document.manual((start, start + len(stem)), _MESSAGE.format(generated))


def _file_of(name: str, importer: str, project: Project) -> str | None:
    """The project's file for the generated module in an imported name."""
    stem = name[: name.index(_ENDING) + len(_ENDING)].lstrip(".").replace(".", "/")
    tails = dict.fromkeys([stem, stem.removeprefix(f"{project.root.name}/")])
    candidates = (
        posixpath.normpath(f"{folder}/{tail}.py")
        for folder in PurePosixPath(importer).parents
        for tail in tails
    )
    return next(filter(project.exists, candidates), None)


def _is_outdated(path: str, project: Project) -> bool:
    try:
        text = project.source(path).text
    except FileError:
        return False
    return "_descriptor.FileDescriptor(" in text and "AddSerializedFile" not in text
