"""Small folder trees for tests."""

import subprocess

from tests.outside import need


def make(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def contents(root):
    """Every file's bytes and every folder (as None), apart from git's and the tool's state."""
    paths = (path.relative_to(root) for path in root.rglob("*"))
    return {
        path.as_posix(): (root / path).read_bytes() if (root / path).is_file() else None
        for path in paths
        if path.parts[0] not in (".git", ".tfcodemod")
    }


def git(folder, *arguments, **options):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    command = [need("git"), *identity, "-c", "init.defaultBranch=main", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode(errors="surrogateescape").strip()
