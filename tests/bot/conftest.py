import os
from types import SimpleNamespace

import pytest

from tests.bot.fake_forge import TOKEN, FakeForge
from tests.bot.repository import Repository
from tests.projects import LEGACY
from tfcodemod.bot import api


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    """The tests may themselves run in CI, with its variables and its real tokens."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GITLAB_", "GH_", "CI_", "GIT_", "TFCODEMOD_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server(tmp_path):
    with FakeForge(tmp_path / "server") as fake:
        yield fake
        fake.shutdown()


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the API client would have slept, on a clock that stands at 1000."""
    slept = []
    monkeypatch.setattr(api, "time", SimpleNamespace(sleep=slept.append, time=lambda: 1000))
    return slept


@pytest.fixture
def forge():
    return "github"


@pytest.fixture
def repository(server, forge, tmp_path, monkeypatch):
    monkeypatch.setenv("TFCODEMOD_TOKEN", TOKEN)
    return Repository(server, tmp_path / "model", forge, LEGACY)
