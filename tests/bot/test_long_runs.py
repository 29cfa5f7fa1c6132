"""What the checks need of the repository, and what can go wrong once they have run."""

import hashlib

import pytest

from tests.bot.test_keeping import NEEDS_A_FILE
from tests.outside import need
from tests.projects import GRAPH, python_command
from tests.source.trees import git, make


def with_submodule(repository, url):
    part = make(repository.server.folder / "part", {"old.py": GRAPH, "ready": "of the part"})
    for command in ("init", "add .", "commit -m.", "clone --bare . ../acme/part.git"):
        git(part, *command.split())
    git(repository.clone, "clone", str(part), "part")
    repository.push({".gitmodules": f'[submodule "part"]\npath = part\nurl = {url}\n'})


@pytest.mark.parametrize("url", ["../part.git", "git@127.0.0.1:acme/part.git"])
def test_the_checks_get_the_submodules_which_are_not_migrated(repository, url):
    with_submodule(repository, url)
    repository.bot("--test=" + python_command("print(open('part/ready').read())"))
    assert "of the part" in repository.request.body
    assert not repository.request.draft
    assert "part" not in repository.ask("diff", "--name-only", "main", repository.tip())


def test_a_submodule_that_cannot_be_fetched_is_named(repository):
    with_submodule(repository, "../gone.git")
    repository.bot("--test=" + python_command("pass"))
    assert "gone.git" in repository.request.body.partition("could not be fetched")[2]
    assert not repository.request.draft


def test_the_checks_get_the_lfs_files(repository, monkeypatch):
    need("git-lfs")
    monkeypatch.setenv("GIT_LFS_SKIP_PUSH", "1")  # The server gets the file directly.
    oid = hashlib.sha256(b"weights").hexdigest()
    repository.server.large_files[oid] = b"weights"
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize 7\n"
    repository.push({"w.bin": pointer, ".gitattributes": "*.bin filter=lfs -text\n"})
    repository.bot("--test=" + python_command("assert open('w.bin').read() == 'weights'"))
    assert not repository.request.draft, repository.request.body
    assert repository.ask("show", f"{repository.tip()}:w.bin") == pointer.strip()


@pytest.mark.parametrize("forge", ["github", "gitlab"])
def test_a_token_that_expires_during_the_test_loses_nothing(repository):
    expired = repository.server.expires_with
    test = python_command(f"open({str(expired)!r}, 'w'); print('all', 'good')")
    output = repository.bot(f"--test={test}", status=2)
    assert "The token expired" in output
    assert "all good" in output.partition("**Passed**")[2]
    pushed = repository.tip()
    expired.unlink()
    repository.bot()
    assert repository.request.sha == pushed


def test_a_draft_that_graphql_would_not_lift_is_an_error_and_is_tried_again(repository):
    repository.bot(NEEDS_A_FILE)
    repository.push({"ready": ""})
    repository.server.graphql_errors = [{"type": "FORBIDDEN", "message": "Not accessible"}]
    assert "as ready: Not accessible" in repository.bot(NEEDS_A_FILE, status=2)
    assert "**Passed**" in repository.request.body
    repository.server.graphql_errors = []
    repository.bot(NEEDS_A_FILE)
    assert not repository.request.draft
