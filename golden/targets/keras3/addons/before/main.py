"""Each part of tensorflow-addons that has a replacement."""
import numpy as np
import tensorflow as tf
import tensorflow_addons as tfa
from tensorflow import keras
from tensorflow_addons.layers import GroupNormalization, InstanceNormalization

from tools import filled, rng, show

images = rng.randn(2, 4, 6, 4).astype("float32")
few = images[0, 0, :2].ravel()
for function in tfa.activations.gelu, tfa.activations.mish, tfa.activations.lisht, tfa.activations.tanhshrink:
    show("activation", function(tf.constant(few)))
show("shrunk", [tfa.activations.hardshrink(tf.constant(few), -1.0), tfa.activations.softshrink(tf.constant(few))])
show("snake", tfa.activations.snake(tf.constant(few), 2.0))

normed = tfa.layers.SpectralNormalization(keras.layers.Dense(3))
for layer in (
    GroupNormalization(2),
    InstanceNormalization(axis=1, epsilon=0.1),
    tfa.layers.GELU(),
    tfa.layers.Maxout(2),
    tfa.layers.AdaptiveAveragePooling2D((2, 3)),
    tfa.layers.AdaptiveMaxPooling2D(2),
):
    show("layer", np.ravel(layer(images, training=True))[5:10])
show("pooled", tfa.layers.AdaptiveAveragePooling1D(2)(images[0])[0])
show("depth", tfa.layers.StochasticDepth(0.75)([tf.constant(few), tf.constant(few)]))

show("rotated", tfa.image.rotate(images, [0.3, 1.0], "bilinear", "reflect")[1, 1, :, 0])
show("moved", tfa.image.translate(images[0], [1.0, -1.0], fill_value=9)[:, 1, 0])
show("blurred", tfa.image.gaussian_filter2d(images[0, :, :, 0], (2, 3), (0.5, 2.0))[0])

points, groups = rng.randn(6, 3).astype("float32"), np.array([0, 0, 1, 1, 2, 0])
chances, flags = rng.rand(6, 3).astype("float32"), np.eye(3, dtype="float32")[groups]
show("focal", tfa.losses.SigmoidFocalCrossEntropy(True, 0.4)(flags, points))
show("contrastive", tfa.losses.ContrastiveLoss(0.7)(flags, chances))
show("pinball", tfa.losses.PinballLoss(tau=0.2)(flags, points))
show("semihard", [tfa.losses.TripletSemiHardLoss(0.5, how)(groups, points) for how in ("L2", "angular")])
show("hard", tfa.losses.TripletHardLoss(soft=True, distance_metric="squared-L2")(groups, points))
show("f1", tfa.metrics.F1Score(3)(flags, chances))
show("f2", tfa.metrics.FBetaScore(1, "micro", 2.0, 0.3)(flags[:, :1], chances[:, :1]))
for cost in None, "linear", "quadratic":
    show("kappa", tfa.metrics.CohenKappa(3, weightage=cost)(flags, chances))
show("kappa", tfa.metrics.CohenKappa(3, "k", None, True, True)(groups, chances[:, :1] * 2, chances[:, 1]))
show("kappa", [tfa.metrics.CohenKappa(2)(flags[:, 0], chances[:, :1]), tfa.metrics.CohenKappa(2).result()])

words = np.array([[1, 1, 2], [3, 1, 0], [2, 2, 4], [4, 4, 4]])
cycles = tfa.optimizers.CyclicalLearningRate(0.01, 0.2, 2, lambda cycle: 1 / cycle)
for optimizer in (
    tfa.optimizers.AdamW(0.05, cycles, exclude_from_weight_decay=["bias"]),
    tfa.optimizers.SGDW(0.05, 0.1, 0.5),
    tfa.optimizers.SGDW(learning_rate=0.1, weight_decay=0.05),
    tfa.optimizers.LAMB(0.1, weight_decay=0.1),
    tfa.optimizers.RectifiedAdam(0.3, beta_2=0.9, total_steps=6, warmup_proportion=0.3, min_lr=0.1),
    tfa.optimizers.Lookahead(tfa.optimizers.RectifiedAdam(0.3, beta_2=0.9), 3, 0.4),
):
    parts = [keras.layers.Embedding(5, 2), keras.layers.Flatten(), keras.layers.Dense(1, "sigmoid")]
    model = filled(keras.Sequential([keras.Input((3,)), *parts]))
    model.compile(optimizer, tfa.losses.SigmoidFocalCrossEntropy(), run_eagerly=True)
    losses = [model.train_on_batch(words[at : at + 2], np.array([0.0, 1.0])) for at in (0, 2) * 4]
    show("trained", [losses[-1], *model.get_weights()[0][:, 0], *model.get_weights()[-1]])

normed.build((None, 4))
for weight in normed.weights:
    weight.assign(np.resize(few, weight.shape))
show("spectral", normed(images[0, 0, :1], training=True))

model = filled(keras.Sequential([keras.Input((3,)), keras.layers.Dense(3, "softmax")]))
ahead = tfa.optimizers.Lookahead(keras.optimizers.legacy.Adam(0.1), sync_period=2)
model.compile(ahead, "categorical_crossentropy", [tfa.metrics.CohenKappa(3)])
history = model.fit(points, flags, epochs=5, verbose=0).history
show("fitted", [history["loss"], history["cohen_kappa"]])

start = keras.initializers.Constant(np.resize(few, (3, 3)))
scaled = keras.Sequential([keras.Input((3,)), tfa.layers.WeightNormalization(keras.layers.Dense(3, kernel_initializer=start))])
scaled.compile("sgd", "mse", [tfa.metrics.RSquare()])
history = scaled.fit(points, flags, epochs=3, verbose=0).history
show("weight norm", [history["loss"], history["r_square"]])

scores, moves, lengths = tf.constant(images[:, :, :3, 0]), tf.constant(images[0, :3, :3, 1]), tf.constant([4, 2])
show("likelihood", tfa.text.crf_log_likelihood(scores, tf.constant([[0, 1, 2, 1], [2, 0, 0, 0]]), lengths, moves)[0])
show("decoded", tfa.text.crf_decode(scores, moves, lengths)[0])
