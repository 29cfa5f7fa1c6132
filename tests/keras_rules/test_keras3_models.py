"""What a conversion to Keras 3 writes for layers and operations, and what it leaves alone."""

import pytest

from tests.golden_cases import migrate

LATE, STANDALONE = "tensorflow==2.15.1\n", "keras==2.2.4\ntensorflow==1.15.5\n"
EARLY = "tensorflow==2.9.3\n"
HEADS = {
    EARLY: "import tensorflow as tf\nfrom tensorflow import keras\n",
    LATE: "import tensorflow as tf\nfrom tensorflow import keras\n",
    STANDALONE: "import tensorflow as tf\nimport keras\n",
}
START = "K = keras.backend\nlayers = keras.layers\nx = layers.Input((2, 4))\n"
LAYER = "class Own(layers.Layer):\n    def {}\nOwn()(x)"
CAPTURES = """z = layers.Dense(4)(x)
inner = keras.Model(x, z)
def loss(y_true, y_pred):
    return y_pred * z
model = {}
model.compile("sgd", loss)"""
NET = """class Net(keras.Model):
    def call({}):
        return self.inner(y)
Net(inner=layers.{}(1)).fit(x)"""
IDLE = """{1}
config = {0}ConfigProto()
config.gpu_options.allow_growth = True
session = {0}InteractiveSession(config=config)"""
ADDS = "class Own(layers.Layer):\n    def call(self, y):\n        self.add_loss(y)\n"
NORM = "layers.BatchNormalization"
NORMALIZES = f"keras.Model(x, {NORM}()(x)).fit(x)\n"
TAPED = "with tf.GradientTape():\n    keras.losses.categorical_crossentropy([1], [1])\n"
TOO_EARLY = """class Net(keras.Model):
    pass
net = Net()
{}
weights = net.trainable_variables
keras.optimizers.SGD().apply_gradients(zip([], weights))"""
KEEPS_SCORES = """build(self, _):
        self.scores = None
    def call(self, y):
        self.scores = y * 2
        return y, self.scores"""
SAME_SHAPE = "compute_output_shape(self, shape):\n        return shape"


def convert(folder, pins, code, newline="\n"):
    text = f"{HEADS[pins]}{START}{code}\n".replace("\n", newline)
    (folder / "main.py").write_bytes(text.encode())
    (folder / "requirements.txt").write_text(pins)
    (program,) = migrate(folder, target="keras3")[1].programs
    return program, (folder / "main.py").read_bytes().decode()


@pytest.mark.parametrize(
    ("pins", "code", "written"),
    [
        (LATE, "tf.split(x, [1, 2, 1], 2)", "ops.split(x, [1, 3], axis=2)"),
        (LATE, "tf.reduce_mean(tf.cast(x, tf.int32))", 'operation("reduce_mean")'),
        (LATE, "tf.gather(x, [0], None, 1)", 'operation("gather")'),
        (LATE, "(tf.shape(x)[1:] * 2)", 'operation("shape")(x)[1:, ...] * 2'),
        (LATE, "print(x[1:], tf.split(x, 2, 2)[1:])", "x[1:, ...], ops.split(x, 2, 2)[1:])"),
        (LATE, "tf.concat([tf.shape(x)[:1], [8]], 0)", 'operation("concat")'),
        (LATE, "y = layers.GRU(2, return_state=True)(x)", "y = list(layers.GRU("),
        (LATE, "K.concatenate([K.ones((1,)), [8.0]])", "tf.keras.backend.concatenate("),
        (LATE, "layers.Dense(1, activation='LeakyReLU')", "activation=keras.layers.LeakyReLU()"),
        (LATE, "layers.Dense(1, kernel_regularizer='l1_l2')", "L1L2(0.01, 0.01)"),
        (LATE, "layers.BatchNormalization(axis=[2])", "(axis=2)"),
        (LATE, "layers.GRU(2)(inputs=x)", "(sequences=x)"),
        (LATE, "layers.LSTM(2)([x, x, x])", "(x, initial_state=[x, x])"),
        (LATE, "layers.MultiHeadAttention(1, 2)(x, x, x, x)", "(x, x, x, attention_mask=x)"),
        (LATE, "layers.GRU(2).get_initial_state(x)", "(batch_size=ops.shape(x)[0])"),
        (LATE, "keras.utils.load_img('a', grayscale=True)", 'color_mode="grayscale"'),
        (LATE, "print(keras.utils.to_categorical([1]).dtype)", '([1]).astype("float32")'),
        (LATE, "print(keras.utils.to_categorical([1]))", "to_categorical([1]))"),
        (LATE, "v = K.zeros((1,))\nK.set_value(v, [1.0])", "v = keras.Variable("),
        (LATE, "round(K.eval(K.variable(1.0)), 2)", ")[()], 2)"),
        (STANDALONE, "keras.Model(x, x).predict([[[1, 2]]])", "feeding.arrays_by_input([[[1"),
        (LATE, "print(keras.Model(x, x).input_names)", "for tensor in keras.Model(x, x).inputs]"),
        (
            LATE,
            LAYER.format("call(self, y):\n        self.add_update(self.w.assign(y))"),
            "\n        self.w.assign(y)\n",
        ),
        (LATE, "print(keras.models.load_model('a.h5').input)", "keras_layers.input_of("),
        (LATE, "def fc(**k):\n    return layers.Dense(1, **k)\nfc(name='a/b')(x)", "name='a_b'"),
        (LATE, "def note(**k):\n    print(k)\nnote(name='a/b')", "name='a/b'"),
        (
            LATE,
            "class M(keras.Model):\n    def test_step(self, data):\n"
            "        return {m.name: m.result() for m in self.metrics}\nM().evaluate(x)",
            "super().metrics[self.compiled :]",
        ),
        (LATE, "layers.dot([x, x], 1, normalize=True)", "normalize=True"),
        (LATE, "keras.Sequential(layers.Dense(1))", "Sequential([layers.Dense(1)])"),
        (LATE, "keras.Model(x, keras.Model(x, [x])(x))", "keras.Model(x, x)(x)"),
        (LATE, LAYER.format("build(self, _):\n        self._name = 'a'"), "self.name = 'a'"),
        (LATE, "layers.Lambda(lambda y: [z * y for z in layers.Dense(1)(y)])", "converted"),
        (LATE, "keras.Model(x, x).fit(x, x, sample_weight={'a': x})", "by_output({'a': x}, "),
        (LATE, "layers.Lambda(lambda y: tf.gather(y[0], y[1]))", "keras_layers.Lambda("),
        (LATE, f"{ADDS}keras.Model(x, Own()(x)).compile('sgd')", "ModelOfBatches(x, Own()(x))"),
        (LATE, f"{ADDS}keras.Model(x, Own()(x)).compile('sgd', 'mse')", "keras.Model(x, Own()(x))"),
        (LATE, ADDS.replace("layers.Layer", "keras.Model") + "Own().compile()", "OfBatches):"),
        (LATE, "n = tf.cast(x, tf.int32)\ntf.reduce_mean(n)", 'operation("reduce_mean")'),
        (LATE, LAYER.format("__call__(self, y):\n        return tf.sort(y)"), 'operation("sort")'),
        (LATE, "print(isinstance(x, tf.Variable))", "(tf.Variable, keras.Variable))"),
        (LATE, LAYER.format("call(self, y):\n        self._compute_dtype"), "self.compute_dtype"),
        (
            LATE,
            "tf.GradientTape().gradient(1, keras.Model(x, x).weights, None, 'zero')",
            "tapes.values(",
        ),
        (STANDALONE, "n = K.variable(0.0)\nn += K.sum(x)", "n = ops.add(n, ops.sum(x))"),
        (
            LATE,
            "class Own(layers.Dense):\n    def call(self, y): return y",
            "compute_output_spec =",
        ),
        (EARLY, "layers.MultiHeadAttention(1, 2)(x, layers.Masking()(x))", "Attention29(1, 2"),
        (LATE, "def block(y, act):\n    act(y)\nblock(x, tf.sort)", 'operation("sort"))'),
        (LATE, "def block(y, act=tf.nn.relu):\n    act(y)\nblock(x)", "=keras.activations.relu"),
        (
            LATE,
            "class Net:\n    def add(self):\n        self.ends = {}\n"
            "        self.ends[1] = layers.Dense(1)(x)\n"
            "    def join(self):\n        return tf.concat(list(self.ends.values()), 1)",
            "ops.concatenate(",
        ),
        (
            LATE,
            LAYER.format("call(self, y, mask=None):\n        return y[0] if mask is None else 1"),
            "mask = mask if any(",
        ),
        (LATE, "keras.Sequential([keras.Model(x, x), layers.StringLookup()])", "with_input(["),
        (LATE, "K.clip(x, 0, None)", 'operation("keras.backend.clip")'),
        (LATE, "def norm(y):\n    return tf.nn.relu(y)\nnorm(x)", "ops.relu(y)"),
        (LATE, "tf.data.Dataset.range(2).map(lambda n: tf.square(n))", "tf.square(n)"),
        (LATE, "print(keras.Model(x, x).variables)", ".weights)"),
        (LATE, "layers.BatchNormalization()(x)", "\nlayers.BatchNormalization()(x)"),
        (
            LATE,
            LAYER.format("call(self, y):\n        self.add_metric(y, name='a')"),
            '(*args, **kwargs)\n        self.a_mean = keras.metrics.Mean(name="a")\n\n    def call',
        ),
        (LATE, "print(keras.__version__)", "print(keras.__version__)"),
        (STANDALONE, "K.function([x], [x * 2])", "keras_ops.function([x], [x * 2])"),
        (
            LATE,
            LAYER.format("call(self, y):\n        return y[0]\n    def " + SAME_SHAPE),
            "compute_output_spec =",
        ),
        (LATE, "layers.MaxPool1D(2, padding='SAME')", "padding='same'"),
        (LATE, "keras.datasets.imdb.load_data(nb_words=9)", "(num_words=9)"),
        (LATE, "keras.optimizers.Adam(lr=1e-3)", "Adam(learning_rate=1e-3)"),
        (LATE, NET.format("self, y", "Dropout"), "call(self, y, training=None)"),
        (LATE, NET.format("self, y, mask", "Dropout"), "(self, y, mask=None, training=None)"),
        (LATE, NET.format("self, y, n=(1), **k", "Dropout"), "n=(1), training=None, **k)"),
        (LATE, NET.format("self, y", "Dense"), "call(self, y):"),
        (LATE, "tf.range(tf.shape(x)[0])", 'operation("range")'),
        (LATE, "import numpy as np\nnp.ones(4) - x", "ops.subtract(np.ones(4), x)"),
        (LATE, "keras.Model(x, x).predict(['a'])", "predict(feeding.arrays(['a']))"),
        (
            LATE,
            "class C(keras.callbacks.Callback):\n    def on_batch_end(self, n, log): print(log)",
            "(self, n, logs): print(",
        ),
        (LATE, IDLE.format("tf.compat.v1.", ""), 'ALLOW_GROWTH"] = "true"'),
        (
            LATE,
            IDLE.format("", "from tensorflow.compat.v1 import ConfigProto, InteractiveSession"),
            'ALLOW_GROWTH"] = "true"',
        ),
        (STANDALONE, "keras.optimizers.Adam(lr=0.1)", "\nkeras.optimizers.Adam(learning_rate="),
        (LATE, "layers.Add()([x, x])", "\nlayers.Add()([x, x])"),
        (LATE, "keras.Sequential([layers.Dense(1, input_shape=None)])", "input_shape=None"),
        (LATE, "layers.Dense(1, name='a/b').name.split('/')", "name='a.b').name.split('.')"),
        (LATE, "import tensorflow.keras as keras", "import keras\nK"),
        (STANDALONE, "layers.LSTM(1, recurrent_activation='tanh')", "activation='tanh')"),
        (STANDALONE, "K.set_session(tf.Session())\nprint(x)", "4))\nprint(x)"),
        (LATE, "layers.Dense(tf.math.reduce_prod((2, 2)))", "Dense(int("),
        (LATE, "print(tf.reshape(tf.ones((2, 2)), -1))", "(2, 2)), [-1])"),
        (STANDALONE, "import os\nprint(os.sep)", "(keras3)\nimport keras\nK"),
        (EARLY, TOO_EARLY.format("net(x)"), "converted"),
        (LATE, LAYER.format(KEEPS_SCORES), "converted"),
        (LATE, "layers.Embedding(3, 1)(2)", "(ops.convert_to_tensor(2))"),
        (LATE, "layers.IntegerLookup()(2)", "IntegerLookup()(2)"),
        (LATE, "layers.StringLookup().vocab_size()", ".vocabulary_size()"),
        (LATE, "keras.optimizers.Lion()", "Lion(learning_rate=0.0001)"),
        (
            LATE,
            "one = layers.GRU(2, return_state=True) if K else layers.ReLU()\ny = one(x)",
            "= one(",
        ),
        (LATE, "steps = {'a': lambda y: tf.sort(y)}\nsteps[input()](x)", 'operation("sort")'),
        (LATE, "list(map(tf.sort, [x]))", 'operation("sort")'),
        (LATE, "import functools\nfunctools.reduce(lambda a, b: tf.maximum(a, b), [x])", "ops.max"),
        (LATE, "print(lambda: K.argmax(x))", "argmax("),
        (LATE, "layers.MultiHeadAttention(1, 2, kernel_initializer='he_normal')", "ByShape('he_"),
        (LATE, "tf.reduce_sum(\n    x,\n    1,\n)", "ops.sum(\n    x,\n"),
        (STANDALONE, "layers.GRU(\n    2,\n    name='a',\n)", "name='a',\n    re"),
        (STANDALONE, f"{NORMALIZES}isinstance(x, {NORM})", f"isinstance(x, {NORM})"),
        (LATE, f"{TAPED}layers.Dense(2, activation=tf.nn.softmax)", "=tf.nn.softmax"),
        (LATE, "tf.lite.TFLiteConverter.from_keras_model(keras.Model(x, x))", "converted"),
    ],
)
def test_what_is_written(tmp_path, pins, code, written):
    program, text = convert(tmp_path, pins, code)
    assert not program.stops
    assert written in text


@pytest.mark.parametrize(
    ("pins", "code", "said"),
    [
        (LATE, "layers.Dense(1, activation='PReLU')", "no activation called"),
        (LATE, "layers.Dense(1).kernel = x", "`assign` to it"),
        (LATE, "layers.Dense(1).get_config()['batch_input_shape']", "as `batch_shape`"),
        (LATE, "class Own(layers.Dense):\n    def call(self, y): self._rank", "insides of `Dense`"),
        (STANDALONE, "K.function([x], [x * K.learning_phase()])", "learning_phase"),
        (STANDALONE, "K.function([x], K.gradients(x, keras.Model(x, x).weights))", "GradientTape"),
        (LATE, "class Own(tf.Module):\n    pass", "does not track"),
        (
            LATE,
            "v = tf.Variable(1.0)\n" + LAYER.format("build(self, _):\n        self.v = v"),
            "track",
        ),
        (LATE, LAYER.format("build(self, shape):\n        isinstance(shape, tuple)"), "tuple too"),
        (LATE, "keras.Model(x, layers.Dense(1)(x * 2)).layers[2]", "no longer count"),
        (LATE, "tf.sqrt(x).set_shape([1, 2, 4])", "`set_shape`"),
        (LATE, "a, b = K, layers\na.mean(x)", "import that by its name"),
        (STANDALONE, CAPTURES.format("keras.Model(x, x)"), "no value here"),
        (STANDALONE, CAPTURES.format("keras.Model(x, inner(x * 2))"), "no value here"),
        (LATE, LAYER.format("call(self, y, **k):\n        k.get('training')"), "of that name"),
        (LATE, "keras.Input((None,), ragged=True)", "ragged tensors"),
        (STANDALONE, "keras.Model(x, x).fit(x, x, class_weight={'a': {0: 1}})", "only one output"),
        (STANDALONE, "layers.Lambda(lambda y: y * x)", "no value here"),
        (
            STANDALONE,
            "class Vae:\n    def loss(self, a, b):\n        return self.z\n    def make(self):\n"
            "        self.z = layers.Dense(1)(x)\n"
            "        keras.Model(x, x).compile('sgd', self.loss)",
            "no value here",
        ),
        (LATE, "layers.deserialize({'class_name': 'Dense'})", "further item"),
        (LATE, "layers.GaussianNoise(2.0)", "above 1"),
        (LATE, "tf.train.ExponentialMovingAverage(0.9)", "use_ema"),
        (STANDALONE, "x + K.random_normal((4,))", "drew anew"),
        (STANDALONE, "cells = [layers.GRU]\ncells[0](1)", "reset_after=False"),
        (STANDALONE, "layers.UpSampling2D(interpolation='bilinear')", "corners"),
        (STANDALONE, "s = tf.Session()\nK.set_session(s)\nprint(s)", "no session"),
        (STANDALONE, f"{NORMALIZES}type(x).__name__ == 'BatchNormalization'", "`isinstance`"),
        (STANDALONE, "layers.Dense(1).activation = None", "changed no built graph"),
        (LATE, LAYER.format("call(self, y):\n        return y, None"), "give a `None`"),
        (LATE, LAYER.format("call(self, y):\n        self.add_weight()"), "no new weights"),
        (LATE, LAYER.format("build(self, _):\n        self.w.assign(1)"), "an initializer"),
        (LATE, "keras.Model(x, x).head = layers.Dense(1)", "takes no further one"),
        (
            LATE,
            "def loss(a, b):\n    return keras.losses.binary_crossentropy(a, b[0])",
            "one sample",
        ),
        (EARLY, TOO_EARLY.format(""), "no empty step"),
        (LATE, f"{ADDS}layers.Bidirectional(Own())", "both ways"),
        (LATE, "if tf.__version__ > '2':\n    layers.LeakyReLU().alpha", "no `alpha`"),
        (LATE, "name = input() or 'LeakyReLU'\nlayers.Activation(name)", "no activation called"),
        (LATE, "keras.applications.MobileNetV3Small().layers[3]", "no longer count"),
        (LATE, "import tensorflow_probability as tfp\ntfp.layers.DenseFlipout(1)", "Keras 2"),
        (LATE, "layers.Normalization().adapt(x, steps=2)", "counts no such steps"),
        (LATE, "layers.GRU(1)\ntf.lite.TFLiteConverter.from_keras_model(x)", "`export` it first"),
    ],
)
def test_what_cannot_be_kept_stops_the_program(tmp_path, pins, code, said):
    program, text = convert(tmp_path, pins, code)
    assert said in " ".join(stop.message for stop in program.stops)
    assert "converted" not in text


@pytest.mark.parametrize(
    ("code", "is_tied"),
    [
        ("tf.reduce_sum(x, 1)", False),
        ("tf.sort(x)", True),
        ("layers.StringLookup()", True),
        (
            "y = layers.GRU(1, return_sequences=True)(layers.Masking()(x))\n"
            "keras.Model(x, y).compile('sgd', 'mse', metrics=['mae'])",
            True,
        ),
        ("layers.LSTM(1, stateful=True)", True),
        (LAYER.format("call(self, y):\n        self.add_metric(y, name='a')"), True),
    ],
)
def test_a_line_that_needs_tensorflow_is_a_tie(tmp_path, code, is_tied):
    program, _ = convert(tmp_path, LATE, code)
    assert not program.stops
    assert any(it.aside.value == "tie" for it in program.asides) == is_tied


def test_line_ends_make_no_difference(tmp_path):
    code = "m = keras.Sequential([\n    layers.Dense(1, input_dim=2),\n])\nK.sqrt(\n    x)"
    (tmp_path / "a").mkdir(), (tmp_path / "b").mkdir()
    plain = convert(tmp_path / "a", LATE, code)[1]
    assert "converted" in plain
    assert convert(tmp_path / "b", LATE, code, "\r\n")[1] == plain.replace("\n", "\r\n")
