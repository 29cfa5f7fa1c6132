from keras.applications import VGG16
from keras.layers import Dense
from tf_legacy import keras_removed
from tf_legacy import keras_yaml

model = VGG16()
keras_removed.pop_layer(model)
features = model.layers[-1].output
width, shape = features.shape.as_list()[-1], tuple(features.shape.as_list())[1:]
y = Dense(width)(features)
model.metrics_tensors.append(y)
print(keras_yaml.to_yaml(model))


def chances(loaded, rows):
    return loaded.predict_proba(rows), keras_removed.predict_classes(loaded,
        rows
    )
