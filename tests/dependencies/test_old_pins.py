"""An old TensorFlow pin is rewritten or reported, in whatever form it stands, and never damaged."""

import json

import pytest

from tests.projects import GRAPH, tfcodemod

NEW = "tensorflow>=2.22"
WHEEL = "https://example.org/tensorflow_gpu-1.15.0-cp37-cp37m-linux_x86_64.whl"


def setup(arguments, before=""):
    return f"from setuptools import setup\n{before}\nsetup(name='a', {arguments})\n"


def migrated(folder, files, *options):
    """The files after a migration, and the places of the findings about pins that then stand."""
    (folder / ".git").mkdir()
    for path, text in {"model.py": GRAPH, **files}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    tfcodemod(folder, "migrate", *options)
    report = json.loads(tfcodemod(folder, "check", "--format=json").stdout)
    assert not report["errors"]
    left = [(found["path"], found["line"], found["grade"]) for found in report["findings"]]
    return {path: (folder / path).read_bytes() for path in files}, left


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("Requirements.TXT", "TensorFlow==1.15.0\n", "TensorFlow>=2.22\ntf-keras\n"),
        ("requirement.txt", "tensorflow==1.15.0", f"{NEW}\ntf-keras"),
        ("deploy/requirements.pip", "tensorflow<2\r\n", f"{NEW}\r\ntf-keras\r\n"),
        ("constraints.txt", "tensorflow==1.15.0\n", f"{NEW}\n"),
        ("requirements.txt", "\ufefftensorflow==1.15\n", f"\ufeff{NEW}\ntf-keras\n"),
        ("requirements.txt", "tf-nightly==1.15.0.dev20190821\n", f"{NEW}\ntf-keras\n"),
        ("requirements.txt", "tensorflow-aarch64==2.7\n", f"{NEW}\ntf-keras\n"),
        ("requirements.txt", "tensorflow \\\n  ==1.15\nsix\n", f"{NEW}\ntf-keras\nsix\n"),
        ("requirements.txt", "tensorflow>=1.12, \\\n  <2\n", f"{NEW}\ntf-keras\n"),
        (
            "requirements.txt",
            "tensorflow==1.15 \\\n  ; os_name == 'posix'\nenum34 \\\n  ==1.1\nsix\n",
            f"{NEW} \\\n  ; os_name == 'posix'\ntf-keras\nsix\n",
        ),
        (
            "requirements.txt",
            "tensorflow==1.15 ; \\\n  os_name == 'posix'\n",
            f"{NEW} ; \\\n  os_name == 'posix'\ntf-keras\n",
        ),
        (
            "gpu-env.yaml",
            "dependencies:\n- pip:\n  - 'tensorflow==1.15'\n",
            f"dependencies:\n- python=3.11\n- pip:\n  - '{NEW}'\n  - tf-keras\n",
        ),
        (
            "setup.py",
            setup("install_requires=R", "R = ['six']\nR.append('tensorflow==1.15')"),
            setup("install_requires=R", f"R = ['tf-keras', 'six']\nR.append('{NEW}')"),
        ),
        (
            "setup.py",
            setup("install_requires=[T, 'six']", "T = 'tensorflow-gpu' if G else 'tensorflow<2'"),
            setup("install_requires=[T, 'tf-keras', 'six']", f"T = '{NEW}' if G else '{NEW}'"),
        ),
    ],
)
def test_pin_is_rewritten(tmp_path, path, before, after):
    assert migrated(tmp_path, {path: before}) == ({path: after.encode()}, [])


def test_pin_that_is_no_list_moves_and_asks_for_keras_2(tmp_path):
    files, left = migrated(tmp_path, {"setup.py": setup("install_requires='tensorflow==1.15'")})
    assert files["setup.py"].decode() == setup(f"install_requires='{NEW}'")
    assert left == [("setup.py", 3, "manual")]


def test_includes_are_followed_whatever_their_names(tmp_path):
    main = "-r pins/ml\n--constraint=pins/limits.lst\n-r requirements.txt\n-r missing.txt\n"
    old = {"pins/ml": "tensorflow==1.15\n", "pins/limits.lst": "tensorflow<2\nnumpy<1.17\n"}
    files, left = migrated(tmp_path, {"requirements.txt": main, **old})
    assert [text.decode() for text in files.values()] == [
        main,
        f"{NEW}\ntf-keras\n",
        f"{NEW}\nnumpy>=1.26\n",
    ]
    assert not left


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("requirements.txt", f"tensorflow @ {WHEEL}\n", 1),
        ("requirements.txt", f"{WHEEL}\n", 1),
        ("requirements.txt", "./wheels/tensorflow-1.15.2+nv-cp36-cp36m-linux_aarch64.whl\n", 1),
        ("requirements.txt", "git+https://example.org/tensorflow/tensorflow@r1.15\n", 1),
        ("requirements.txt", "-e git+https://example.org/keras.git@2.2.4#egg=keras\n", 1),
        ("requirements.txt", "tensorflow=1.15.0=mkl_py37h28c19af_0\n", 1),
        ("requirements.txt", "tensorflow==1.\\\n15\n", 1),
        ("requirements-amd.txt", "tensorflow-rocm==1.15.2\n", 1),
        ("constraints.txt", "nvidia-tensorflow[horovod]==1.15.5+nv22.12\n", 1),
        ("requirements.txt", "tensorflow==1.15 \\\n  --hash sha256:00\n", 2),
        ("pip-freeze.txt", "six==1.16\ntensorflow==2.3.0\n", 2),
        ("deps.txt", "tensorflow==1.15\n".encode("utf-16"), 1),
        ("spec.txt", "@EXPLICIT\nhttps://example.org/tensorflow-1.15.0-mkl_0.tar.bz2\n", 2),
        ("environment.yml", "dependencies: [python=3.6, tensorflow=1.15]\n", 1),
        ("tf.yml", "dependencies:\n  - anaconda::tensorflow-gpu\n", 2),
        ("recipe/meta.yaml", "requirements:\n  run:\n    - tensorflow 1.15.*\n", 3),
        ("recipe/meta.yaml", "requirements:\n  run:\n    - tensorflow >=1.12,<2\n", 3),
        ("tox.ini", "[testenv]\ndeps =\n  tf1: tensorflow~=1.15\n", 3),
        (".travis.yml", "env:\n  - TF_VERSION=1.15.0\n", 2),
        (".github/workflows/test.yml", "steps:\n- run: pip install 'tensorflow<2'\n", 2),
        (".gitlab-ci.yml", "image: tensorflow/tensorflow:1.15.2-py3\n", 1),
        ("Makefile", "setup:\n\tpip install six tensorflow-gpu\n", 2),
        ("scripts/install.sh", "pip install \\\n  Keras==2.2.4\n", 2),
        ("Dockerfile", f"FROM debian\nRUN pip install {WHEEL}\n", 2),
        ("poetry.lock", '[[package]]\nname = "tensorflow"\nversion = "1.15.5"\n', 2),
        ("conda-lock.yml", "package:\n- name: tensorflow\n  version: 1.15.0\n", 2),
        ("Pipfile.lock", '{\n"tensorflow": {\n"hashes": ["0"],\n"version": "==1.15.0"}}', 2),
        ("Pipfile", f'[packages]\ntf = {{file = "{WHEEL}"}}\n', 2),
        ("pixi.toml", '[dependencies]\ntensorflow = "1.15.*"\n', 2),
        ("pyproject.toml", '[build-system]\nrequires = ["tensorflow==1.15"]\n', 2),
        ("setup.cfg", "[options]\ninstall_requires = tensorflow==1.15; six\n", 2),
        ("setup.py", setup("install_requires='''\ntensorflow==1.15\nsix'''.split()"), 4),
        ("setup.py", setup("install_requires='six\\ntensorflow==1.15'"), 3),
        ("setup.py", setup("install_requires=[u'tensorflow==1.15']"), 3),
        ("setup.py", setup("install_requires=['tensorflow' '==1.15']"), 3),
        ("setup.py", setup("install_requires=['tensorflow==' + V]", "V = '1.15'"), 3),
        ("setup.py", setup("install_requires=['tensorflow==%s' % V]", "V = '1.15'"), 3),
        ("setup.py", setup("install_requires=['tensorflow=={}'.format(V)]", "V = '1.15'"), 3),
        ("setup.py", setup("install_requires=[f'tensorflow{G}==1.15']"), 3),
        ("setup.py", setup("install_requires=['tensorflow%s==1.15' % G]"), 3),
        ("setup.py", setup("install_requires=[T]", "T = 'tensorflow'\nT += '==1.15'"), 3),
        ("setup.py", setup("install_requires=needs()", "def needs(): return ['keras<2.3']"), 2),
        ("about.py", "REQUIRED = ['tensorflow==1.15']\n", 1),
        ("run.py", "import os\nos.system('pip install tensorflow==1.15')\n", 2),
        ("run.py", '# /// script\n# dependencies = ["tensorflow==1.15"]\n# ///\n', 2),
    ],
)
def test_pin_is_reported_and_keeps_its_bytes(tmp_path, path, text, line):
    files, left = migrated(tmp_path, {path: text})
    assert files[path] == (text if isinstance(text, bytes) else text.encode())
    assert left == [(path, line, "manual")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("README.txt", "Written for tensorflow==1.15\n"),
        ("install.sh", "# pip install tensorflow==1.15\npip install 'tensorflow>=1.15'\n"),
        ("run.sh", "conda activate tensorflow-gpu\ncd tensorflow-1.15\n"),
        ("tox.ini", "deps = tensorflow-hub==0.16 tf-keras==2.15 keras-tuner==1.4 keras==3.1\n"),
        ("words.txt", "tensorflow\nkeras\n"),
        ("uv.lock", 'name = "tensorflow"\nversion = "2.22.0"\nneeds = ["keras<3"]\n'),
        ("setup.py", setup("description='for tensorflow==1.15'", "# 'tensorflow==1.15',")),
        ("run.py", "print('This was written for tensorflow==1.15')\n"),
    ],
)
def test_look_alike_is_left_alone(tmp_path, path, text):
    assert migrated(tmp_path, {path: text}) == ({path: text.encode()}, [])
