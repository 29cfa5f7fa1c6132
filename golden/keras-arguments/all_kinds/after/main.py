from keras import layers
from keras.models import Sequential
from keras.optimizers import Adam
from keras.preprocessing.image import ImageDataGenerator


class Scale(layers.Layer):
    def build(self, input_shape):
        self.scale = self.add_weight(shape=input_shape[1:], initializer="ones", name="scale")
        self.shift = self.add_weight("shift", (1,))


def build(size, order):
    return [
        layers.Conv2D(8, (size, size), data_format={"tf": "channels_last", "th": "channels_first", "default": None}[order]),
        layers.Conv2D(filters=8, kernel_size=(3, 1), data_format="channels_first"),
        layers.Conv2D(8, 3, nb_col=3),
        layers.Conv3D(8, (1, 2, 3)),
        layers.Deconvolution2D(8, (3, 3)),
        layers.Conv1D(8, 3, input_shape=(9, 4)),
        layers.BatchNormalization(mode=2),
        layers.Embedding(9, output_dim=4),
    ]


model = Sequential()
model.compile("sgd", loss='cosine_similarity')
batches = ImageDataGenerator().flow(images, labels)
model.fit_generator(batches, steps_per_epoch=(2 * len(images)) // getattr(batches, "batch_size", 1), workers=2)
model.fit_generator(ImageDataGenerator().flow(images, labels, 16), steps_per_epoch=64 // 16)
model.fit_generator(read_batches(), samples_per_epoch=64)
model.predict_generator(batches, 4, max_queue_size=10, workers=1)
updates = Adam().get_updates(params=model.weights, loss=loss)
adjacency = layers.Input(batch_shape=(None, None), sparse=True)
