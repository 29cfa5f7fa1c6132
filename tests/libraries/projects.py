"""Small projects that use contrib, written to a folder."""

from tests.golden_cases import migrate

FLATTENS = "import tensorflow as tf\n\nflatten = tf.contrib.layers.flatten\n"
POOLS = "import tensorflow as tf\n\npool = tf.contrib.layers.max_pool2d\n"
AS_SCRIPT = '\nif __name__ == "__main__":\n    print("done")\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def migrated(folder, files):
    """Adds the files, migrates the folder, and returns the findings that are left."""
    write(folder, files)
    return migrate(folder, select=("contrib", "support-files"))[1].left


def copies(folder):
    """The folders that hold the support package."""
    inits = folder.rglob("tf_legacy*/__init__.py")
    return sorted(path.parent.parent.relative_to(folder).as_posix() for path in inits)
