"""A project on the fake server, a person's clone of it, and the bot run from there."""

from tests.projects import tfcodemod
from tests.source.trees import git, make

BRANCH = "tfcodemod/migrate"


class Repository:
    def __init__(self, server, folder, forge, files):
        self.server = server
        self.clone = folder
        self._forge = forge
        server.bare.mkdir(parents=True)
        git(server.bare, "init", "--bare")
        folder.mkdir()
        git(folder, "init")
        git(folder, "remote", "add", "origin", f"{server.url}/acme/model.git")
        self.push(files)

    def bot(self, *arguments, status=0, folder="."):
        result = tfcodemod(self.clone / folder, "bot", f"--forge={self._forge}", *arguments)
        assert result.exit_code == status, result.output
        return result.output

    def push(self, files, branch="main", amend=False):
        """A person's commit, on top of what the server has."""
        if self.tip(branch):
            git(self.clone, "fetch", str(self.server.bare), branch)
            git(self.clone, "checkout", "--detach", "FETCH_HEAD")
        make(self.clone, files)
        git(self.clone, "add", "--all")
        git(self.clone, "commit", *(["--amend", "--no-edit"] if amend else ["--message=Edit"]))
        git(self.clone, "push", "--force", str(self.server.bare), f"HEAD:refs/heads/{branch}")

    def merge(self):
        git(self.server.bare, "update-ref", "refs/heads/main", self.tip())
        self.request.state = "merged"

    def tip(self, branch=BRANCH):
        return self.ask("for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}")

    def ask(self, *arguments):
        return git(self.server.bare, *arguments)

    @property
    def request(self):
        return self.server.items[-1]
