from tests.bot.repository import BRANCH
from tests.engine.test_conversions import ALONE, KERAS3, MARK, PINS


def test_a_conversion_is_the_last_commit(repository):
    repository.push({f"new/{name}": text for name, text in {**PINS, "main.py": ALONE}.items()})
    repository.bot(*KERAS3)
    assert repository.ask("log", "-1", "--format=%s", BRANCH) == "Convert to plain Keras 3"
    assert MARK in repository.ask("show", f"{BRANCH}:new/main.py")
    assert "TF_USE_LEGACY_KERAS" in repository.ask("show", f"{BRANCH}~:new/main.py")
