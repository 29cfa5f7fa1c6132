"""Each part of tensorflow-addons that has a replacement."""
# tfcodemod: converted (keras3)
import numpy as np
import tensorflow as tf
import keras
from tf_legacy.addons_layers import InstanceNormalization
from keras.layers import GroupNormalization
from tf_legacy import addons_images
from tf_legacy import addons_text
from tf_legacy import addons_activations
from tf_legacy import addons_layers
from tf_legacy import addons_objectives
from tf_legacy import addons_optimizers
from tf_legacy import nested_weights
from tf_legacy import old_optimizers

from tools import filled, rng, show

images = rng.randn(2, 4, 6, 4).astype("float32")
few = images[0, 0, :2].ravel()
for function in addons_activations.gelu, keras.activations.mish, addons_activations.lisht, keras.activations.tanh_shrink:
    show("activation", function(tf.constant(few)))
show("shrunk", [addons_activations.hardshrink(tf.constant(few), -1.0), addons_activations.softshrink(tf.constant(few))])
show("snake", addons_activations.snake(tf.constant(few), 2.0))

normed = keras.layers.SpectralNormalization(keras.layers.Dense(3))
for layer in (
    GroupNormalization(2),
    InstanceNormalization(axis=1, epsilon=0.1),
    addons_layers.GELU(),
    addons_layers.Maxout(2),
    addons_layers.AdaptiveAveragePooling((2, 3)),
    addons_layers.AdaptiveMaxPooling(2),
):
    show("layer", np.ravel(layer(images, training=True))[5:10])
show("pooled", addons_layers.AdaptiveAveragePooling(2)(images[0])[0])
show("depth", addons_layers.StochasticDepth(0.75)([tf.constant(few), tf.constant(few)]))

show("rotated", addons_images.rotate(images, [0.3, 1.0], "bilinear", "reflect")[1, 1, :, 0])
show("moved", addons_images.translate(images[0], [1.0, -1.0], fill_value=9)[:, 1, 0])
show("blurred", addons_images.gaussian_filter2d(images[0, :, :, 0], (2, 3), (0.5, 2.0))[0])

points, groups = rng.randn(6, 3).astype("float32"), np.array([0, 0, 1, 1, 2, 0])
chances, flags = rng.rand(6, 3).astype("float32"), np.eye(3, dtype="float32")[groups]
show("focal", addons_objectives.SigmoidFocalCrossEntropy(True, 0.4)(flags, points))
show("contrastive", addons_objectives.ContrastiveLoss(0.7)(flags, chances))
show("pinball", addons_objectives.PinballLoss(tau=0.2)(flags, points))
show("semihard", [addons_objectives.TripletSemiHardLoss(0.5, how)(groups, points) for how in ("L2", "angular")])
show("hard", addons_objectives.TripletHardLoss(soft=True, distance_metric="squared-L2")(groups, points))
show("f1", keras.metrics.F1Score()(flags, chances))
show("f2", addons_objectives.FBetaScore(1, "micro", 2.0, 0.3)(flags[:, :1], chances[:, :1]))
for cost in None, "linear", "quadratic":
    show("kappa", addons_objectives.CohenKappa(3, weightage=cost)(flags, chances))
show("kappa", addons_objectives.CohenKappa(3, "k", None, True, True)(groups, chances[:, :1] * 2, chances[:, 1]))
show("kappa", [addons_objectives.CohenKappa(2)(flags[:, 0], chances[:, :1]), addons_objectives.CohenKappa(2).result()])

words = np.array([[1, 1, 2], [3, 1, 0], [2, 2, 4], [4, 4, 4]])
cycles = addons_optimizers.CyclicalLearningRate(0.01, 0.2, 2, lambda cycle: 1 / cycle)
for optimizer in (
    addons_optimizers.AdamW(0.05, cycles, exclude_from_weight_decay=["bias"]),
    addons_optimizers.SGDW(0.05, 0.1, 0.5),
    addons_optimizers.SGDW(learning_rate=0.1, weight_decay=0.05),
    addons_optimizers.LAMB(0.1, weight_decay=0.1),
    addons_optimizers.RectifiedAdam(0.3, beta_2=0.9, total_steps=6, warmup_proportion=0.3, min_lr=0.1),
    addons_optimizers.Lookahead(addons_optimizers.RectifiedAdam(0.3, beta_2=0.9), 3, 0.4),
):
    parts = [keras.layers.Embedding(5, 2), keras.layers.Flatten(), keras.layers.Dense(1, "sigmoid")]
    model = filled(keras.Sequential([keras.Input((3,)), *parts]))
    model.compile(optimizer, addons_objectives.CompiledFocalLoss(), run_eagerly=True, metrics=[])
    losses = [model.train_on_batch(words[at : at + 2], np.array([0.0, 1.0])) for at in (0, 2) * 4]
    show("trained", [losses[-1], *nested_weights.get_weights(model)[0][:, 0], *nested_weights.get_weights(model)[-1]])

normed.build((None, 4))
for weight in normed.weights:
    weight.assign(np.resize(few, weight.shape))
show("spectral", normed(images[0, 0, :1], training=True))

model = filled(keras.Sequential([keras.Input((3,)), keras.layers.Dense(3, "softmax")]))
ahead = addons_optimizers.Lookahead(old_optimizers.Adam(0.1), sync_period=2)
model.compile(ahead, "categorical_crossentropy", metrics=[addons_objectives.CohenKappa(3)])
history = model.fit(points, flags, epochs=5, verbose=0).history
show("fitted", [history["loss"], history["cohen_kappa"]])

start = keras.initializers.Constant(np.resize(few, (3, 3)))
scaled = keras.Sequential([keras.Input((3,)), addons_layers.WeightNormalization(keras.layers.Dense(3, kernel_initializer=start))])
scaled.compile("sgd", "mse", metrics=[addons_objectives.RSquare()])
history = scaled.fit(points, flags, epochs=3, verbose=0).history
show("weight norm", [history["loss"], history["r_square"]])

scores, moves, lengths = tf.constant(images[:, :, :3, 0]), tf.constant(images[0, :3, :3, 1]), tf.constant([4, 2])
show("likelihood", addons_text.crf_log_likelihood(scores, tf.constant([[0, 1, 2, 1], [2, 0, 0, 0]]), lengths, moves)[0])
show("decoded", addons_text.crf_decode(scores, moves, lengths)[0])
