"""One optimizer serves both models, and the critic is frozen after it was compiled."""
import numpy as np
from keras.layers import Dense, Input
from keras.models import Model, Sequential
from keras.optimizers import SGD, Adagrad, Adam

from tools import filled, rng, show

maker = filled(Sequential([Dense(3, input_dim=2, activation="tanh")]))
critic = filled(Sequential([Dense(4, input_dim=3), Dense(2, activation="sigmoid")]))
optimizer = Adam(0.05, 0.5, epsilon=None)
critic.compile(loss="binary_crossentropy", optimizer=optimizer, metrics=["accuracy"])
critic.trainable = False
noise = Input(shape=(2,))
both = Model(noise, critic(maker(noise)))
both.compile(loss="binary_crossentropy", optimizer=optimizer)

for step in range(3):
    real, wanted = 2 * rng.randn(6, 3), rng.randint(0, 2, (6, 2))
    show("critic", critic.train_on_batch(real, wanted))
    show("maker", both.train_on_batch(rng.randn(6, 2), np.ones((6, 2))))

show("saturated", critic.test_on_batch(np.full((1, 3), 1e4), np.array([[0, 1]])) + critic.test_on_batch(np.full((1, 3), -1e4), np.array([[0, 1]])))

x, y = rng.randn(6, 2), rng.randn(6, 3)
for other in "rmsprop", "adadelta", Adagrad(), SGD(0.3, 0.9, 0.0, True, clipnorm=0.2):
    filled(maker).compile(other, "mse")
    show("other", [maker.train_on_batch(x, y) for _ in range(3)])
