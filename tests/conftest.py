import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--update-golden",
        action="store_true",
        help="rewrite the golden cases' after/ and findings.txt, and the generated docs",
    )


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TFCODEMOD_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def project(tmp_path):
    """An empty folder, with room beside it for what is not part of the project."""
    (tmp_path / "project").mkdir()
    return tmp_path / "project"
