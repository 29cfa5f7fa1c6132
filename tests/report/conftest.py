import pytest

from tests.projects import rules_option, tfcodemod


@pytest.fixture(autouse=True)
def no_job_summary(monkeypatch):
    """The tests may themselves run in GitHub Actions."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture
def check(project):
    """What `check` prints for the project, with the tests' own rules."""

    def run(*arguments, status=1, folder="."):
        result = tfcodemod(project / folder, "check", rules_option(project), *arguments)
        assert result.exit_code == status, result.output
        return result.stdout

    return run
