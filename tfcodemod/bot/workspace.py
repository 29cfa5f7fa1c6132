"""The bot's own clone, in which it commits and from which it pushes."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tfcodemod.bot.git import git
from tfcodemod.bot.hosting import Login, Remote
from tfcodemod.errors import UserError

_NAME, _EMAIL = "tfcodemod", "bot@tfcodemod.invalid"
_BASE_TRAILER = "Tfcodemod-Base"
_MOST_COMMITS = 100  # One for each group of rules.
_SETTINGS = (f"core.hooksPath={os.devnull}", "core.autocrlf=false", "commit.gpgSign=false")


class Branch(NamedTuple):
    tip: str
    tree: str
    built_on: str | None  # The base's commit; None unless every commit since is the bot's own.


class Workspace:
    def __init__(self, folder: Path, remote: Remote, login: Login | None) -> None:
        self.folder = folder
        self._remote = remote
        self._login = login
        folder.mkdir()
        self._git("init", "--quiet", "--template=")

    def default_branch(self) -> str:
        listing = self._online("ls-remote", "--symref", "--", self._remote.url, "HEAD")
        if head := re.match(r"ref: refs/heads/(\S+)", listing):
            return head[1]
        raise UserError(f"{self._remote.url} has no default branch. Give --base.")

    def check_out(self, base: str) -> str:
        commit = self._fetch(base, depth=1)
        self._git("checkout", "--quiet", "--detach", commit)
        return commit

    def complete(self) -> Iterator[str]:
        """Fetches the submodules and LFS files, which only checks need. Yields what failed."""
        try:
            # Relative addresses and LFS go by this remote.
            self._git("config", "remote.origin.url", self._remote.url)
            self._online("submodule", "update", "--quiet", "--init", "--recursive")
        except UserError as error:
            yield str(error)
        with suppress(UserError):
            listing = self._git("submodule", "foreach", "--quiet", "--recursive", "pwd")
            for folder in (self.folder, *map(Path, listing.splitlines())):
                yield from self._with_large_files(folder)

    def _with_large_files(self, folder: Path) -> Iterator[str]:
        names = git(folder, "ls-files", "-z").encode(errors="surrogateescape")
        if "\0filter\0lfs" in git(folder, "check-attr", "--stdin", "-z", "filter", stdin=names):
            try:
                self._online("lfs", "install", "--local", "--skip-repo", folder=folder)
                self._online("lfs", "pull", folder=folder)
            except UserError as error:
                yield str(error)

    def remote_branch(self, name: str) -> Branch | None:
        listing = self._online("ls-remote", "--", self._remote.url, self._ref(name))
        if self._ref(name) not in listing.split():
            return None
        return self._describe(self._fetch(name, depth=_MOST_COMMITS))

    def head(self) -> Branch:
        return self._describe(self._git("rev-parse", "HEAD"))

    def patches_since(self, commit: str) -> str:
        options = ("--reverse", "--stat", "--patch", "--no-color", "--no-ext-diff")
        return self._git("log", *options, "--format=%n%B", f"{commit}..HEAD", "--")

    def commit(self, files: Mapping[Path, bytes | None], message: str, base_commit: str) -> None:
        """None for a file's content removes it."""
        try:
            for file, content in files.items():
                if content is None:
                    file.unlink()
                else:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(content)
        except OSError as error:
            raise UserError(f"Cannot write in the bot's clone: {error}") from None
        names = b"\0".join(os.fsencode(file.relative_to(self.folder)) for file in files)
        # The project's ignore rules must not drop a new support module.
        self._git("add", "--force", "--pathspec-from-file=-", "--pathspec-file-nul", stdin=names)
        text = f"{message.rstrip()}\n\n{_BASE_TRAILER}: {base_commit}\n"
        self._git("commit", "--quiet", "--allow-empty", "--file=-", stdin=text.encode())

    def push(self, name: str, commit: str, replacing: Branch | None) -> None:
        """Fails if someone has moved the branch since we looked. No commit deletes the branch."""
        lease = f"--force-with-lease={self._ref(name)}:{replacing.tip if replacing else ''}"
        self._online(
            "push", "--quiet", lease, "--", self._remote.url, f"{commit}:{self._ref(name)}"
        )

    def _describe(self, tip: str) -> Branch:
        fields = f"%ae %ce %(trailers:key={_BASE_TRAILER},valueonly,separator=%x20) %P"
        built_on = None
        for line in self._git("log", f"--format={fields}", tip, "--").split("\n"):
            # An amended or rebased commit has another committer, and a merge has two parents.
            match line.split():
                case [author, committer, base, parent] if author == committer == _EMAIL:
                    if parent == base:
                        built_on = base
                        break
                case _:
                    break
        return Branch(tip, self._git("rev-parse", f"{tip}^{{tree}}"), built_on)

    def _fetch(self, name: str, depth: int) -> str:
        options = ("--quiet", "--no-tags", f"--depth={depth}")
        self._online("fetch", *options, "--", self._remote.url, self._ref(name))
        return self._git("rev-parse", "FETCH_HEAD")

    def _ref(self, name: str) -> str:
        try:
            self._git("check-ref-format", f"refs/heads/{name}")
        except UserError:
            raise UserError(f"{name!r} is not a valid branch name.") from None
        return f"refs/heads/{name}"

    def _git(self, *arguments: str, stdin: bytes = b"") -> str:
        environment = self._environment()
        return git(
            self.folder, *arguments, settings=_SETTINGS, environment=environment, stdin=stdin
        )

    def _online(self, *arguments: str, folder: Path | None = None) -> str:
        """The token reaches git in its environment, through a helper that stores nothing."""
        settings, environment = [*_SETTINGS], self._environment()
        if self._login:
            answer = f'echo username={self._login.user}; echo "password=$TFCODEMOD_TOKEN"'
            helper = f"credential.{self._remote.web}.helper=!f() {{ {answer}; }}; f"
            settings += ["credential.helper=", helper]
            if self._remote.url.startswith(self._remote.web):
                # A submodule of the same site may be named for SSH, for which a job has no key.
                settings.append(f"url.{self._remote.web}/.insteadOf=git@{self._remote.host}:")
            environment["TFCODEMOD_TOKEN"] = self._login.token
        return git(folder or self.folder, *arguments, settings=settings, environment=environment)

    def _environment(self) -> dict[str, str]:
        return os.environ | {
            "GIT_AUTHOR_NAME": _NAME,
            "GIT_AUTHOR_EMAIL": _EMAIL,
            "GIT_COMMITTER_NAME": _NAME,
            "GIT_COMMITTER_EMAIL": _EMAIL,
            "GIT_LFS_SKIP_SMUDGE": "1",
            "GIT_LITERAL_PATHSPECS": "1",
            "GIT_TERMINAL_PROMPT": "0",
        }
