def pytest_addoption(parser):
    parser.addoption(
        "--update-golden",
        action="store_true",
        help="rewrite the golden cases' after/ and findings.txt, and the generated docs",
    )
