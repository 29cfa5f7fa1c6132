"""What old code asks of the libraries around a model works once migrated, or is reported."""

import runpy

import matplotlib
import matplotlib.pyplot as plt
import pytest

from tests.projects import tfcodemod
from tests.source.trees import make

START = """\
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
from mpl_toolkits.mplot3d import Axes3D
from skimage import transform
from sklearn import linear_model, metrics, model_selection, preprocessing

figure, (left, right) = plt.subplots(2)
table = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
"""
FIXED = [
    'assert plt.cm.get_cmap("jet", 4).N == 4',
    'plt.rc("pgf", preamble=["a", "b"]); assert plt.rcParams["pgf.preamble"] == "a\\nb"',
    'plt.rcParams["text.latex.preamble"] = ("a",)',
    'plt.style.use(["seaborn", "ggplot"])',
    'assert figure.gca(projection="3d").name == "3d"',
    "assert Axes3D(figure) in figure.axes",
    'plt.subplot(4 / 2, 2, 1, axisbg="k"); plt.subplot("211"); plt.axes(axisbg="k")',
    "assert left.hist([0, 1], 1, normed=True)[0] == 1",
    'right.set_xscale("log", basex=2); plt.semilogy([1], nonposy="clip")',
    'plt.legend([], [], "best"); figure.tight_layout(0.5); left.set_adjustable("box-forced")',
    'figure.canvas.set_window_title("a"); left.set_axis_bgcolor("k")',
    'assert pd.date_range("2020", periods=1, freq="2M")[0].day == 31',
    'assert table.corr().shape == (1, 1); table.to_dict("r")',
    "assert metrics.f1_score([0, 1], [0, 0], None, 0) == 2 / 3",
    "model_selection.KFold(2, random_state=1); model_selection.KFold(2, True, 1)",
    "preprocessing.MinMaxScaler(feature_range=[0, 2]).fit(np.eye(2))",
    'linear_model.LogisticRegression(penalty="l1").fit(np.eye(2), [0, 1])',
    "assert transform.rescale(np.ones((2, 2, 3)), 2, multichannel=True).shape == (4, 4, 3)",
]
REPORTED = [
    "plt.cm.spectral",
    'plt.rcParams["savefig.frameon"] = True',
    "figure.canvas.tostring_rgb()",
    "left.plot_date([1], [1])",
    "table.mad()",
    "table.mean(level=0)",
    "metrics.log_loss([0, 1], [0.1, 0.9], eps=1e-7)",
    "nx.Graph().add_path([0, 1])",
]
UNTOUCHED = [
    "model_selection.KFold(2, shuffle=True, random_state=1)",
    'pd.period_range("2020", periods=1, freq="M")',
    'plt.style.use("seaborn-v0_8"); plt.subplot(2, 1, 1)',
    'table.groupby("b").first()',
]


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    lines = [*FIXED, *REPORTED, *UNTOUCHED]
    files = {f"line{number}.py": f"{START}{line}\n" for number, line in enumerate(lines)}
    pins = {".git/HEAD": "", "requirements.txt": "tensorflow==1.15.5\n"}
    folder = make(tmp_path_factory.mktemp("idioms"), files | pins)
    report = tfcodemod(folder, "migrate").stdout
    return {
        line: (folder / name, f"{name}:" in report) for line, name in zip(lines, files, strict=True)
    }


@pytest.fixture
def run():
    matplotlib.use("Agg")
    with matplotlib.rc_context():
        yield runpy.run_path
    plt.close("all")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("line", FIXED + UNTOUCHED)
def test_it_runs(migrated, run, line):
    file, is_reported = migrated[line]
    assert not is_reported
    assert (line in file.read_text()) == (line in UNTOUCHED)
    run(str(file))


@pytest.mark.parametrize("line", REPORTED)
def test_it_is_reported_and_fails(migrated, run, line):
    file, is_reported = migrated[line]
    assert is_reported
    with pytest.raises((AttributeError, KeyError, TypeError)):
        run(str(file))
