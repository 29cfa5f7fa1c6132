from keras import layers
from keras.models import Sequential
from keras.optimizers import Adam
from keras.preprocessing.image import ImageDataGenerator


class Scale(layers.Layer):
    def build(self, input_shape):
        self.scale = self.add_weight(input_shape[1:], initializer="ones", name="scale")
        self.shift = self.add_weight("shift", (1,))


def build(size, order):
    return [
        layers.Conv2D(8, size, size, dim_ordering=order),
        layers.Conv2D(nb_filter=8, nb_col=1, nb_row=3, dim_ordering="th"),
        layers.Conv2D(8, 3, nb_col=3),
        layers.Conv3D(8, 1, 2, 3),
        layers.Deconvolution2D(8, 3, 3, (None, 8, 8, 8)),
        layers.Conv1D(8, 3, input_dim=4, input_length=9),
        layers.BatchNormalization(mode=2),
        layers.Embedding(9, output_dim=4, dropout=0.2),
    ]


model = Sequential()
model.compile("sgd", loss='cosine_proximity')
batches = ImageDataGenerator().flow(images, labels)
model.fit_generator(batches, samples_per_epoch=2 * len(images), nb_worker=2)
model.fit_generator(ImageDataGenerator().flow(images, labels, 16), samples_per_epoch=64)
model.fit_generator(read_batches(), samples_per_epoch=64)
model.predict_generator(batches, 4, 10, 1)
updates = Adam().get_updates(model.weights, {}, loss)
adjacency = layers.Input(shape=(None, None), batch_shape=(None, None), sparse=True)
