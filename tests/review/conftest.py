import pytest

from tests.projects import rules_option
from tests.review.terminal import Terminal


@pytest.fixture
def review(project):
    """Starts a review of the project, with the tests' own rules."""
    started = []

    def start(*arguments, **options):
        started.append(Terminal(project, rules_option(project), *arguments, **options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.close(force=True)
