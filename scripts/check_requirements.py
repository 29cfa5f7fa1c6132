"""Migrates public repositories, and has uv and micromamba resolve the dependency files.

    python -m scripts.check_requirements CHECKOUTS [--target TARGET]

CHECKOUTS has a clone OWNER+NAME of each repository in requirement_projects.txt. Copies are
migrated. uv builds the source packages that it needs the metadata of, setup.py included, and so
runs their code: use a machine that you can throw away. conda's packages come from conda-forge,
whatever the file's channels, and lines with a URL are left out.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import tomlkit
import yaml
from packaging.version import Version

_PYTHON = "3.11"
_FIRST_CURRENT = Version("2.16")
_FILES = re.compile(r"(?i)(.*requirements?.*\.(txt|in)|(.*env|conda).*\.ya?ml|setup\.py)")
_SILENT = "fail with no finding"
_REPORTED = "fail, with a finding"


class Failure(Exception):
    pass


def _run(folder: Path, *command: str | Path) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    except subprocess.TimeoutExpired:
        raise Failure("no answer in 300 s") from None
    if done.returncode:
        raise Failure(" ".join((done.stderr or done.stdout).split()))
    return done.stdout


def _compile(file: Path, python: str = _PYTHON) -> None:
    """A resolver can also find its way out through an old TensorFlow."""
    pinned = _run(file.parent, "uv", "pip", "compile", file, f"--python-version={python}", "-q")
    found = re.search(r"(?m)^tensorflow==(\S+)", pinned)
    if found and Version(found[1]) < _FIRST_CURRENT:
        raise Failure(f"it resolves to {found[0]}")


def _solve(file: Path) -> None:
    listed = yaml.safe_load(file.read_bytes())["dependencies"]
    of_conda = [item.rpartition("::")[2] for item in listed if isinstance(item, str)]
    command = ["micromamba", "create", "--dry-run", "--json", "--yes", "--override-channels"]
    command += ["--channel=conda-forge", f"--prefix={file.parent / 'solved'}", *of_conda]
    links = json.loads(_run(file.parent, *command))["actions"]["LINK"]
    python = next(link["version"] for link in links if link["name"] == "python")
    of_pip = [line for item in listed if isinstance(item, dict) for line in item["pip"] or ()]
    (file.parent / "of-pip.in").write_text("\n".join(of_pip).replace("-r file:", "-r "), "utf-8")
    _compile(file.parent / "of-pip.in", python)


def _resolve(file: Path) -> None:
    if file.suffix in (".yml", ".yaml"):
        _solve(file)
    elif file.name == "Pipfile":
        _run(file.parent, "pipenv", "lock")
    elif file.name == "pyproject.toml" and "[tool.poetry" in file.read_text("utf-8"):
        _run(file.parent, "poetry", "lock", "--regenerate")
    else:
        _compile(file)


def _dependency_files(project: Path) -> Iterator[Path]:
    """Those at the top, which a user installs from."""
    for file in sorted(filter(Path.is_file, project.iterdir())):
        if file.name == "pyproject.toml":
            settings = tomlkit.parse(file.read_bytes())
            if "project" in settings or "poetry" in settings.get("tool", {}):
                yield file
        elif file.suffix in (".yml", ".yaml"):
            yield from [file] if b"\ndependencies:" in b"\n" + file.read_bytes() else []
        elif file.name == "Pipfile" or _FILES.fullmatch(file.name):
            yield file


def _keep_to_pypi(project: Path) -> None:
    for file in project.rglob("*"):
        if file.is_file() and (file.suffix != ".py" and _FILES.fullmatch(file.name)):
            file.write_bytes(re.sub(rb"(?m)^.*(?:://|\bgit\+).*", b"", file.read_bytes()))
    for file in filter(Path.is_file, (project / "Pipfile", project / "pyproject.toml")):
        text = re.sub(r"(?m)^.*\{.*\b(git|url|file) *=.*", "", file.read_text("utf-8"))
        text = re.sub(r"(?m)^\[\[.*(source|index)\]\]\n(\w.*\n)*", "", text)
        file.write_text(text, "utf-8")


def _names_the_obstacle(finding: str, failure: str) -> bool:
    """It is about the whole file, or about a package that the resolver names."""
    names = set(re.findall(r"`([\w.-]+)", finding.lower())) - {"python", "tensorflow", "tf-keras"}
    is_about_the_file = re.search("old environment|old versions", finding)
    return bool(is_about_the_file or names & set(re.findall(r"[\w-]+", failure.lower())))


def _verdicts(project: Path, target: str) -> Iterator[tuple[str, str, str]]:
    command = [sys.executable, "-m", "tfcodemod", "migrate", "--no-cache", f"--target={target}"]
    report = subprocess.run(command, cwd=project, capture_output=True, text=True).stdout
    findings = re.findall(r"(?m)^(\S+):\d+:\d+: \w+ \[(?:requirements|conver\S+)\] (.*)", report)
    _keep_to_pypi(project)
    for file in _dependency_files(project):
        try:
            _resolve(file)
        except Failure as failure:
            text = file.read_text("utf-8", "replace")
            own = [said for path, said in findings if path == file.name or path in text]
            own = [said for said in own if _names_the_obstacle(said, str(failure))]
            detail = "\n    ".join([str(failure)[:400], *own])
            yield _REPORTED if own else _SILENT, file.name, detail
        else:
            yield "resolve", file.name, ""


@click.command(help=__doc__)
@click.argument("checkouts", type=click.Path(exists=True, path_type=Path))
@click.argument("only", nargs=-1)
@click.option("--target", default="compat", show_default=True)
def main(checkouts: Path, only: tuple[str, ...], target: str) -> None:
    lines = Path(__file__).with_name("requirement_projects.txt").read_text("utf-8").splitlines()
    counts: Counter[str] = Counter()
    for name in only or [line.split()[0] for line in lines if line and line[0] != "#"]:
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, name.partition("/")[2])
            shutil.copytree(checkouts / name.replace("/", "+"), copy, symlinks=True)
            for verdict, file, detail in _verdicts(copy, target):
                counts[verdict] += 1
                click.echo(f"{name}: {file}: {verdict}" + f"\n    {detail}" * bool(detail))
    for verdict, count in counts.most_common():
        click.echo(f"{count:4}  {verdict}")
    sys.exit(bool(counts[_SILENT]))


if __name__ == "__main__":
    main()
