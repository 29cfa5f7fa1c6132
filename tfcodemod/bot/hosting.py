"""Works out which service hosts a remote, its API's address, and the token for it."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

from tfcodemod.bot.api import Api
from tfcodemod.bot.forge import Forge
from tfcodemod.bot.github import GitHub
from tfcodemod.bot.gitlab import GitLab
from tfcodemod.errors import UserError


class Service(NamedTuple):
    forge: Callable[[Api, str, str, str], Forge]
    host: str
    api_variable: str
    repository_variable: str
    token_variables: tuple[str, ...]
    git_user: str
    body_limit: int


SERVICES = {
    "github": Service(
        forge=GitHub,
        host="github.com",
        api_variable="GITHUB_API_URL",
        repository_variable="GITHUB_REPOSITORY",
        token_variables=("TFCODEMOD_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"),
        git_user="x-access-token",
        body_limit=65_536,
    ),
    "gitlab": Service(
        forge=GitLab,
        host="gitlab.com",
        api_variable="CI_API_V4_URL",
        repository_variable="CI_PROJECT_PATH",
        token_variables=("TFCODEMOD_TOKEN", "GITLAB_TOKEN"),
        git_user="oauth2",
        body_limit=1_000_000,
    ),
}


class Login(NamedTuple):
    user: str
    token: str


class Remote(NamedTuple):
    url: str  # Without any login that an HTTP address held.
    host: str  # Empty for a folder.
    web: str  # Scheme, host and port of its pages.
    path: str

    @classmethod
    def parse(cls, url: str) -> "Remote":
        if short_ssh := re.fullmatch(r"(?:[^@/]+@)?([^@:/]{2,}):(?!//)(.*)", url):
            host, path = short_ssh.groups()
            web = f"https://{host}"
        else:
            parts = urlsplit(url)
            host, path = parts.hostname or "", parts.path
            web = f"https://{host}"
            if parts.scheme in ("http", "https"):
                web = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
                url = web + path
        return cls(url, host, web, path.strip("/").removesuffix(".git"))


class Hosting:
    """Flags win over what CI sets in the environment, and that over what the remote shows."""

    def __init__(
        self, remote: Remote, kind: str | None, api_url: str | None, repository: str | None
    ) -> None:
        kind = kind or _detect_kind(remote)
        self.service = SERVICES[kind]
        api_url = api_url or os.environ.get(self.service.api_variable)
        self.api_url = _checked(api_url or _default_api_url(kind, remote))
        self.repository = repository or self._detect_repository(remote)
        self.token = self._token()
        # The token goes to git only where the remote is the API's own site.
        is_own_site = urlsplit(self.api_url).hostname in (remote.host, f"api.{remote.host}")
        self.git_login = Login(self.service.git_user, self.token) if is_own_site else None

    def forge(self, base: str, branch: str, say: Callable[[str], None]) -> Forge:
        return self.service.forge(Api(self.api_url, self.token, say), self.repository, base, branch)

    def _detect_repository(self, remote: Remote) -> str:
        from_ci = os.environ.get(self.service.repository_variable)
        if from_ci and (not remote.host or remote.path.endswith("/" + from_ci)):
            return from_ci
        if not remote.host:
            raise UserError("The remote is a folder. Give --repository OWNER/NAME.")
        return remote.path

    def _token(self) -> str:
        for name in self.service.token_variables:
            if token := os.environ.get(name, "").strip():
                if not re.fullmatch(r"[!-~]+", token):
                    raise UserError(f"{name} holds spaces or other characters that no token has.")
                return token
        names = " or ".join(self.service.token_variables)
        raise UserError(f"No token. Set {names}. Only --dry-run does without one.")


def _detect_kind(remote: Remote) -> str:
    by_host = [kind for kind, service in SERVICES.items() if remote.host == service.host]
    by_ci = [kind for kind, service in SERVICES.items() if os.environ.get(service.api_variable)]
    if kinds := by_host + by_ci:
        return kinds[0]
    raise UserError(f"Cannot tell what hosts {remote.url}. Give --forge github or --forge gitlab.")


def _default_api_url(kind: str, remote: Remote) -> str:
    if not remote.host:
        raise UserError("The remote is a folder. Give --api-url.")
    if kind == "gitlab":
        return f"{remote.web}/api/v4"
    if remote.host == "github.com" or remote.host.endswith(".ghe.com"):
        return f"https://api.{remote.host}"
    return f"{remote.web}/api/v3"


def _checked(api_url: str) -> str:
    if not re.fullmatch(r"https?://[^@/\s\[\]]+(/\S*)?", api_url):
        raise UserError("The API's address must be like https://HOST/PATH, with no login in it.")
    return api_url
