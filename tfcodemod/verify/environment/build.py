"""Builds an environment from a recipe, once, and keeps it in the user's cache folder."""

import asyncio
import hashlib
import json
import os
import shutil
import subprocess
import venv
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from tfcodemod.errors import UserError
from tfcodemod.verify.environment.recipe import THIS_PYTHON, Recipe

VERSION = 1
_LOG_LINES = 12


def python_for(recipe: Recipe, say: Callable[[str], None]) -> Path:
    """The interpreter of the recipe's environment."""
    description = json.dumps({"version": VERSION, **recipe._asdict()})
    name = f"python{recipe.python}-{hashlib.sha256(description.encode()).hexdigest()[:12]}"
    prefix = user_cache_path("tfcodemod") / "environments" / name
    python, ready = prefix / "bin" / "python", prefix / "tfcodemod-ready"
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not (ready.exists() and python.exists()):
                say(f"Building {prefix}, once: Python {recipe.python}, {' '.join(recipe.core)}")
                shutil.rmtree(prefix, ignore_errors=True)
                say(f"  Installing Python {recipe.python}")
                _install_python(recipe.python, prefix)
                _install_packages(recipe, python, say)
                ready.touch()
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError(f"Cannot build an environment in {prefix}: {error}") from error
    return python


def _install_python(version: str, prefix: Path) -> None:
    if version == THIS_PYTHON:
        venv.create(prefix, symlinks=True, with_pip=True)
        return
    try:
        import rattler
    except ImportError:
        raise UserError(
            f"The old code needs Python {version}. Install tfcodemod with its `verify` extra to "
            "have it built, or name an interpreter with --old-python."
        ) from None
    alias = os.environ.get("CONDA_CHANNEL_ALIAS")
    channel = f"{alias.rstrip('/')}/conda-forge" if alias else "conda-forge"

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        specs = [f"python={version}", "pip"]
        records = await rattler.solve([channel], specs, virtual_packages=machine)
        await rattler.install(records, prefix, show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:  # Its many errors share no other base.
        raise UserError(f"Cannot get Python {version} from {channel}: {error}") from error


def _install_packages(recipe: Recipe, python: Path, say: Callable[[str], None]) -> None:
    log: list[str] = []
    for others in recipe.attempts():
        if log:
            say(f"The project's pins cannot all be met. Trying: {' '.join(others)}")
        if not (log := _pip(recipe._replace(others=others), python, say)):
            return
    raise UserError(
        "\n".join([f"pip cannot install the packages for Python {recipe.python}:", *log])
        + "\nMake the environment yourself, and name it with --old-python or --new-python."
    )


def _pip(recipe: Recipe, python: Path, say: Callable[[str], None]) -> list[str]:
    """The end of pip's output if it fails. pip reads the user's index settings by itself."""
    prefix = python.parent.parent
    wanted, caps = prefix / "requirements.txt", prefix / "constraints.txt"
    wanted.write_text("\n".join([*recipe.index_options, *recipe.core, *recipe.others]), "utf-8")
    caps.write_text("\n".join(recipe.caps), "utf-8")
    command = [str(python), "-m", "pip", "install", "--prefer-binary", f"-r{wanted}", f"-c{caps}"]
    # Packages from elsewhere would pass for installed.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    environment |= {"PYTHONNOUSERSITE": "1", "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
    log = []
    with subprocess.Popen(
        command,
        cwd=prefix,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as pip:
        for line in pip.stdout or []:
            log.append(line.rstrip())
            if line.startswith(("Collecting", "Installing collected")):
                say("  " + line.partition(" (from")[0].partition(":")[0].rstrip())
    return (log[-_LOG_LINES:] or ["(no output)"]) if pip.returncode else []
