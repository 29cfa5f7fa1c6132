import pytest

from tfcodemod.bot.hosting import Hosting, Remote
from tfcodemod.errors import UserError

ACTIONS = {"GITHUB_API_URL": "https://git.example/api/v3", "GITHUB_REPOSITORY": "a/b"}
GITLAB_CI = {"CI_API_V4_URL": "https://git.example/lab/api/v4", "CI_PROJECT_PATH": "a/b"}


@pytest.mark.parametrize(
    ("url", "kind", "variables", "api_url", "repository"),
    [
        ("git@github.com:a/b.git", None, {}, "https://api.github.com", "a/b"),
        ("https://gitlab.com/a/b/c.git/", None, {}, "https://gitlab.com/api/v4", "a/b/c"),
        ("https://x.ghe.com/a/b", "github", {}, "https://api.x.ghe.com", "a/b"),
        ("ssh://git@git.example:22/a/b", "github", {}, "https://git.example/api/v3", "a/b"),
        ("http://git.example:81/a/b", "gitlab", {}, "http://git.example:81/api/v4", "a/b"),
        ("https://git.example/c/d", None, ACTIONS, ACTIONS["GITHUB_API_URL"], "c/d"),
        ("https://git.example/lab/a/b.git", None, GITLAB_CI, GITLAB_CI["CI_API_V4_URL"], "a/b"),
    ],
)
def test_finds_the_api(monkeypatch, url, kind, variables, api_url, repository):
    for name, value in {**variables, "TFCODEMOD_TOKEN": "token\n"}.items():
        monkeypatch.setenv(name, value)
    hosting = Hosting(Remote.parse(url), kind, None, None)
    assert (hosting.api_url, hosting.repository, hosting.token) == (api_url, repository, "token")
    assert hosting.git_login


def test_a_login_in_the_remote_is_dropped():
    remote = Remote.parse("https://gitlab-ci-token:secret@git.example/a/b.git")
    assert remote.url == "https://git.example/a/b.git"


def test_git_gets_no_token_for_another_site(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "token")
    remote = Remote.parse("https://mirror.example/a/b")
    assert not Hosting(remote, "github", "https://git.example/api/v3", None).git_login


@pytest.mark.parametrize(
    ("url", "api_url", "token", "message"),
    [
        ("https://git.example/a/b", None, "token", "--forge"),
        ("https://github.com/a/b", None, "", "No token"),
        ("https://github.com/a/b", None, "two\nlines", "characters that no token has"),
        ("https://github.com/a/b", "git.example", "token", "must be like"),
    ],
)
def test_says_what_is_missing(monkeypatch, url, api_url, token, message):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    with pytest.raises(UserError, match=message):
        Hosting(Remote.parse(url), None, api_url, None)
