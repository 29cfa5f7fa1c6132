from keras.applications import VGG16
from keras.layers import Dense

model = VGG16()
model.layers.pop()
features = model.layers[-1].output
width, shape = features._keras_shape[-1], features._keras_shape[1:]
y = Dense(width).apply(features)
model.metrics_tensors.append(y)
print(model.to_yaml())


def chances(loaded, rows):
    return loaded.predict_proba(rows), loaded.predict_classes(
        rows
    )
