"""What of training and saving stops a conversion to Keras 3, and what needs no helper."""

import pickle

import pytest

from tests.golden_cases import GOLDEN, copy_of, migrate
from tests.program_runner import run_program

LATE, STANDALONE = "tensorflow==2.15.1\n", "keras==2.2.4\ntensorflow==1.15.5\n"
MODEL = "model = keras.Sequential([keras.layers.Dense(1, input_shape=(2,))])\n"
SUBCLASS = "class Net(keras.Model):\n    def call(self, x):\n        return x\n"
SAVER = "class Own(keras.callbacks.ModelCheckpoint):\n    def on_epoch_end(self, epoch, logs):\n"
RELOAD = "Net().save('a')\nkeras.models.load_model('a', {'Net': Net})"
EARLY = "tensorflow==2.9.3\n"
OWN_STEP = """class Net(keras.Model):
    def compile(self, rate, **options):
        super().compile(**options)
    def train_step(self, data):
        return {"loss": self.loss(data, data)}
"""
STEPS = """optimizer = keras.optimizers.Adam()
def step(weight):
    optimizer.apply_gradients([(weight, weight)])
"""
ENCODES = """import pandas
from sklearn.preprocessing import LabelEncoder
rows = pandas.read_csv("a.csv").values
rows[:, 0] = LabelEncoder().fit_transform(rows[:, 0])
"""
SCALED = "keras.layers.DenseFeatures(tf.feature_column.numeric_column('a', normalizer_fn=abs))\n"
PENALTY = "model.add(keras.layers.Dense(1, kernel_regularizer='l2'))\n"
DESCRIBED = b'_tf_keras_network {"class_name": "Functional", "config": {"class_name": "%s"}}'


def convert(folder, pins, code, **files):
    imports = "import keras\n" if pins is STANDALONE else "from tensorflow import keras\n"
    (folder / "main.py").write_text(f"import tensorflow as tf\n{imports}{MODEL}{code}\n")
    (folder / "requirements.txt").write_text(pins)
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    (program,) = migrate(folder, target="keras3")[1].programs
    return " ".join(stop.message for stop in program.stops), (folder / "main.py").read_text()


@pytest.mark.parametrize(
    ("pins", "code", "said"),
    [
        (STANDALONE, "keras.optimizers.Adam(clipnorm=1.0, clipvalue=0.5)", "clips in one way"),
        (LATE, "model.compile('nadam', 'mse')\nmodel.train_on_batch(1, 2)", "Nadam's first steps"),
        (STANDALONE, "model.compile('sgd', 'mse', weighted_metrics=['acc'])", "averaged these"),
        (
            LATE,
            "keras.Model(1, {'a': 1, 'b': 2}).compile('sgd', {'a': 'mse'}, ['mae'])",
            "labels for each output",
        ),
        (LATE, "model.compile('sgd', keras.losses.Huber(reduction='none'))", "unreduced loss"),
        (LATE, "keras.optimizers.Adam(use_ema=True)", "use_ema"),
        (LATE, "class Own(keras.optimizers.legacy.Optimizer):\n    pass", "update_step"),
        (LATE, "keras.optimizers.Adam(lambda: 0.1)", "called this once"),
        (LATE, "model.optimizer.get_weights()", "optimizer.variables"),
        (STANDALONE, "model.fit([[1]], [[1]], steps_per_epoch=3)", "cuts arrays"),
        (LATE, "keras.callbacks.LambdaCallback(on_batch_end=lambda n, log: n)", "logs by name"),
        (LATE, f"{SUBCLASS}tf.saved_model.save(Net(), 'out')", "Call `export`"),
        (LATE, "model.train_on_batch(1, 2, reset_metrics=False)", "resets the metrics"),
        (STANDALONE, "model.compile('sgd', 'mse', target_tensors=[1])", "target_tensors"),
        (STANDALONE, "model.layers[0].trainable = False\nmodel.trainable = True", "its layers too"),
        (LATE, f"{SAVER}        self._save_model(epoch, 0, logs)", "Derive from `Callback`"),
        (LATE, f"{SAVER}        self.epochs_since_last_save = 0", "Derive from `Callback`"),
        (STANDALONE, "print(model.fit(1, 2).params['samples'])", "no longer has `samples`"),
        (STANDALONE, "model.compile(tf.train.AdamOptimizer(tf.ones([])), 'mse')", "1's"),
        (LATE, f"{SUBCLASS}model.save('a')\nNet().load_weights('a')", "its first call"),
        (LATE, f"{SUBCLASS}    def __init__(self): ...\n{RELOAD}", "a `get_config`"),
        (LATE, f"{SCALED}model.save('a')\nkeras.models.load_model('a')", "`custom_objects`"),
        (LATE, "keras.models.load_model('elsewhere').fit(1, 2)", "optimizer in a SavedModel"),
        (LATE, f"{SUBCLASS}Net().save('out')\ntf.saved_model.load('out')", "`export`"),
    ],
)
def test_what_cannot_be_kept_stops_the_program(tmp_path, pins, code, said):
    stops, text = convert(tmp_path, pins, code)
    assert said in stops
    assert "converted" not in text


@pytest.mark.parametrize(
    ("pins", "code", "written"),
    [
        (LATE, "keras.callbacks.ModelCheckpoint('a.keras', save_best=True)", "point('a.keras')"),
        (LATE, f"{OWN_STEP}Net().compile(2, loss=keras.losses.Huber())", "compile(**options)"),
        (LATE, f"{OWN_STEP}Net().compile(2, loss=keras.losses.Huber(reduction='none'))", "(2, "),
        (LATE, "model.compile('sgd', 'mse', keras.metrics.AUC())", "'mse', metrics=["),
        (EARLY, f"{STEPS}step(tf.Variable(1.0))\nstep(tf.Variable(2.0))", "sharing.apply_"),
        (EARLY, f"{STEPS}step(tf.Variable(1.0))", "optimizer.apply_gradients("),
        (STANDALONE, f"{ENCODES}model.fit(rows[:, :2], [1])", "feeding.numbers(rows[:, :2])"),
        (LATE, f"{PENALTY}model.trainable = False\nsum(model.losses)", "freezing.losses(model)"),
        (LATE, "model.save(f'net/{1}', save_format='tf')", "saved_models.save_model(model, f"),
        (LATE, f"{PENALTY}sum(model.losses)", "sum(model.losses)"),
    ],
)
def test_what_is_written(tmp_path, pins, code, written):
    stops, text = convert(tmp_path, pins, code)
    assert not stops
    assert written in text


def test_a_helper_that_only_a_guarded_line_calls_is_there(tmp_path):
    code = "try:\n    model.save_weights('w')\n    print('saved')\nexcept Exception:\n    pass"
    assert not convert(tmp_path, LATE, code)[0]
    assert run_program(tmp_path).stdout == "saved\n"


@pytest.mark.parametrize(
    ("path", "file", "data", "said"),
    [
        ("old", "old/saved_model.pb", b"", "describes no `Sequential`"),
        ("old", "old/saved_model.pb", DESCRIBED % b"Own", "holds a `Own`"),
        ("old", "old/saved_model.pb", DESCRIBED % b"Dense", "optimizer in a SavedModel"),
        ("old.h5", "old.h5", b'\x89HDF "function_type": "lambda"', "holds a `lambda`"),
        ("old.h5", "old.h5", b'\x89HDF "W_regularizer": null', "of Keras 1"),
        ("old.h5", "old.h5", b'\x89HDF "TFOpLambda", "config": {"function": "split"', "`split`"),
    ],
)
def test_a_shipped_model_that_cannot_be_loaded_stops_the_program(tmp_path, path, file, data, said):
    code = f"keras.models.load_model('{path}').fit(1, 2)"
    stops, _ = convert(tmp_path, LATE, code, **{file: data})
    assert said in stops


@pytest.mark.parametrize(
    ("data", "is_stopped"),
    [
        (b"\x80\x03ckeras.callbacks\nHistory\nq\x00)\x81q\x01.", True),
        (b"\x80\x04\x95\n\x00\x8c\x13keras.src.callbacks\x94\x8c\x07History\x94\x93\x94.", True),
        (pickle.dumps({"note": "made with keras.", "loss": [1.0]}), False),
    ],
)
def test_a_shipped_pickle_of_keras_stops_the_program(tmp_path, data, is_stopped):
    code = "import pickle\nname = 'run/history.bin'\npickle.load(open(name, 'rb'))"
    stops, _ = convert(tmp_path, LATE, code, **{"run/history.bin": data})
    assert ("holds objects of Keras 2" in stops) is is_stopped


def test_fine_tuning_that_compiles_again_needs_no_helper(tmp_path):
    step = "model.layers[0].trainable = {}\nmodel.compile('adam', 'mse')\nmodel.fit(x, y)\n"
    code = f"x = y = tf.ones((2, 2))\n{step.format(False)}{step.format(True)}model.save('a.h5')"
    stops, text = convert(tmp_path, LATE, code)
    assert not stops
    assert "converted" in text and "tf_legacy" not in text


@pytest.mark.parametrize(
    "load", ["load_weights('w.h5', by_name=True)", "load_weights(tf.train.latest_checkpoint('.'))"]
)
def test_a_load_that_finds_no_weights_is_an_error(tmp_path, load):
    other = "other = keras.Sequential([keras.Input((2,)), keras.layers.PReLU(name='other')])\n"
    saves = "other.save_weights('w.h5')\nother.save_weights('./cp')\nprint('saved')\n"
    assert not convert(tmp_path, LATE, f"{other}{saves}model.{load}")[0]
    result = run_program(tmp_path)
    assert result.stdout == "saved\n"
    assert "has no weights" in result.stderr or "not bound" in result.stderr


def test_a_restore_that_waits_for_the_first_call_fails_if_weights_are_missing(tmp_path):
    code = """
tf.train.Checkpoint(net=model).write("cp")
class Net(keras.Model):
    def __init__(self):
        super().__init__()
        self.part = keras.layers.Dense(1)
    def call(self, x):
        return self.part(x)
net = Net()
tf.train.Checkpoint(net=net).restore("cp")
print("waiting")
print(net(tf.ones((1, 2))))"""
    assert not convert(tmp_path, LATE, code)[0]
    result = run_program(tmp_path)
    assert result.stdout == "waiting\n"
    assert "not bound" in result.stderr


def test_a_model_that_was_just_saved_needs_no_reader_of_old_files(tmp_path):
    save, load = "name = 'a.h5'\nmodel.save(name)\n", "keras.models.load_model(name)"
    for between, is_old in ("", False), ("name = 'b.h5'\n", True):
        (folder := tmp_path / str(is_old)).mkdir()
        assert not convert(folder, LATE, save + between + load)[0]
        assert ("model_config" in (folder / "tf_legacy" / "model_files.py").read_text()) is is_old


def test_a_folder_gets_the_weights_of_a_model_that_cannot_be_described(tmp_path):
    code = """
class Scale(keras.layers.Layer):
    def __init__(self, factor):
        super().__init__()
        self.factor = factor
    def call(self, x):
        return self.factor * x
model.add(Scale(tf.ones([1]).numpy()))
model.layers[0].bias.assign([3.0])
model.save("whole")
model.layers[0].bias.assign([0.0])
model.load_weights("whole")
print(model.layers[0].bias.numpy())"""
    assert not convert(tmp_path, LATE, code)[0]
    result = run_program(tmp_path)
    assert result.stdout == "[3.]\n"
    assert "gets only weights" in result.stderr


def test_the_default_target_keeps_the_numbers_of_addons(tmp_path):
    case = GOLDEN / "targets" / "keras3" / "addons"
    project = copy_of(case, tmp_path)
    migrate(project)
    assert "addons" not in (project / "requirements.txt").read_text()
    assert run_program(project).stdout == (case / "expected.txt").read_text()


@pytest.mark.parametrize("name", ["whole.h5", "whole"])
def test_an_own_layer_is_loaded_with_its_shape_as_a_tuple(tmp_path, name):
    code = f"""
class Scale(keras.layers.Layer):
    def build(self, shape):
        print(isinstance(shape, list))
        self.factor = self.add_weight(name="factor", shape=(), initializer="ones")
    def call(self, x):
        return self.factor * x
model.add(Scale())
model.layers[-1].set_weights([tf.constant(3.0)])
model.save("{name}")
print(keras.models.load_model("{name}", {{"Scale": Scale}}).get_weights()[-1])"""
    assert not convert(tmp_path, LATE, code)[0]
    assert set(run_program(tmp_path).stdout.split()) == {"False", "3.0"}


FROZEN_IN_A_CONSTRUCTOR = """
class Pair:
    def __init__(self):
        self.judge = model
        self.judge.compile("sgd", "mse")
        self.judge.trainable = False

Pair().judge.train_on_batch(1, 2)
"""
ONE_NAME_FOR_TWO_MODELS = """
def stacked(judge):
    judge.trainable = False
    model = keras.Sequential([judge])
    model.compile("sgd", "mse")

def train(model):
    model.fit(1, 2)

model.compile("sgd", "mse")
stacked(model)
train(model)
"""
FROZEN_FIRST = """
class Tuned:
    def __init__(self):
        self.model = model
        self.model.trainable = False
        self.model.compile("sgd", "mse")

    def train(self):
        self.model.fit(1, 2)

Tuned().train()
"""


@pytest.mark.parametrize(
    ("code", "is_stale"),
    [(FROZEN_IN_A_CONSTRUCTOR, True), (ONE_NAME_FOR_TWO_MODELS, True), (FROZEN_FIRST, False)],
)
def test_flags_are_restored_where_they_change_after_compile(tmp_path, code, is_stale):
    stops, text = convert(tmp_path, LATE, code)
    assert not stops
    assert ("AsCompiled" in text) is is_stale


def test_flags_are_restored_where_the_importer_sets_them(tmp_path):
    parts = b"def prepare(model):\n    model.compile('sgd', 'mse')\n"
    code = "from parts import prepare\nprepare(model)\nmodel.trainable = False\nmodel.fit(1, 2)"
    assert "AsCompiled" in convert(tmp_path, LATE, code, **{"parts.py": parts})[1]


def test_support_files_that_went_again_ask_for_no_package(tmp_path):
    code = "model.compile('rmsprop', 'binary_crossentropy')\nmodel.fit(1, 2)\nmodel.save('a')"
    (tmp_path / "main.py").write_text(f"import keras\n{MODEL}{code}\n")
    (tmp_path / "requirements.txt").write_text(STANDALONE)
    applied = migrate(tmp_path, target="keras3")[1].applied
    assert not [name for it in applied if it.fix for name in it.fix.packages if "tf-keras" in name]


def test_early_releases_keep_flat_data_and_an_activation_before_logits(tmp_path):
    (tmp_path / "requirements.txt").write_text("tensorflow==2.3.4\n")
    (tmp_path / "main.py").write_text(
        "import numpy as np\nfrom tensorflow import keras\n"
        "start = keras.initializers.Constant([[1, 3]])\n"
        "model = keras.Sequential([keras.layers.Dense(2, 'softmax', kernel_initializer=start)])\n"
        "model.compile('sgd', keras.losses.SparseCategoricalCrossentropy(from_logits=True))\n"
        "sizes = np.loadtxt(['1', '2'])\n"
        "print('%.4f' % model.fit(sizes, np.array([0, 1]), verbose=0).history['loss'][0])\n"
    )
    (program,) = migrate(tmp_path, target="keras3")[1].programs
    assert not program.stops
    assert run_program(tmp_path).stdout == "0.7339\n"  # as on 2.3.4


@pytest.mark.parametrize(("given", "loss"), [("tf.nn.softmax", "0.448"), ("'softmax'", "0.241")])
def test_only_an_activation_of_keras_showed_its_logits_to_a_loss(tmp_path, given, loss):
    code = f"""
last = keras.layers.Activation(activation={given}, input_shape=(2,))
net = keras.Sequential([last])
net.compile("sgd", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
print("%.3f" % net.evaluate(tf.constant([[1.3, 0.0]]), tf.constant([0]), verbose=0))"""
    assert not convert(tmp_path, EARLY, code)[0]
    assert run_program(tmp_path).stdout.strip() == loss


def test_an_operation_at_the_end_hid_its_logits_too(tmp_path):
    code = """
start = keras.Input((2,))
net = keras.Model(start, tf.nn.softmax(start))
net.compile("sgd", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
print("%.3f" % net.evaluate(tf.constant([[1.3, 0.0]]), tf.constant([0]), verbose=0))"""
    assert not convert(tmp_path, EARLY, code)[0]
    assert run_program(tmp_path).stdout == "0.448\n"


@pytest.mark.parametrize("last", ["softmax", "linear"])
def test_an_activation_in_another_module_counts_before_2_4(tmp_path, last):
    net = f"from tensorflow import keras\nnet = keras.Sequential([keras.layers.Dense(2, '{last}')])"
    (tmp_path / "nets.py").write_text(net)
    (tmp_path / "requirements.txt").write_text("tensorflow==2.3.4\n")
    (tmp_path / "main.py").write_text(
        "from tensorflow import keras\nfrom nets import net\n"
        "net.compile('sgd', keras.losses.SparseCategoricalCrossentropy(from_logits=True))\n"
    )
    migrate(tmp_path, target="keras3")
    text = (tmp_path / "main.py").read_text()
    assert "converted" in text
    assert ("of_the_output" in text) is (last == "softmax")


def test_one_label_is_compared_with_the_output_of_an_own_layer(tmp_path):
    (tmp_path / "requirements.txt").write_text(EARLY)
    (tmp_path / "main.py").write_text("""import tensorflow as tf
class Scale(tf.keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.factor = self.add_weight("factor", [1], initializer="ones")
    def call(self, x):
        return self.factor * x
for x, y in tf.data.Dataset.from_tensor_slices(([1.0], [4.0])):
    print(float(tf.keras.losses.MSE(y, Scale()(x))))
""")
    assert not migrate(tmp_path, target="keras3")[1].programs[0].stops
    assert run_program(tmp_path).stdout == "9.0\n"
