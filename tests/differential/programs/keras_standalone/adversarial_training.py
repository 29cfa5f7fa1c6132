# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from arrays import fixed, show
from keras.layers import BatchNormalization, Dense, Input
from keras.models import Model, Sequential
from keras.optimizers import SGD

keras_probe.stop_races()

critic = keras_probe.fill(Sequential([Dense(2, input_dim=2), BatchNormalization(), Dense(1)]))
critic.compile(SGD(0.1), "mse")
generator = keras_probe.fill(Sequential([Dense(2, input_dim=3)]))
critic.trainable = False
noise = Input((3,))
both = Model(noise, critic(generator(noise)))
both.compile(SGD(0.1), "mse")
for _ in range(2):
    fake = generator.predict(fixed("z", (4, 3)))
    print(critic.train_on_batch(fake, fixed("no", (4, 1))))
    print(both.train_on_batch(fixed("z", (4, 3)), fixed("yes", (4, 1))))
show("generator", generator.get_weights())
show("critic", critic.layers[2].get_weights())
