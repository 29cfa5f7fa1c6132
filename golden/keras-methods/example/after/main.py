from tensorflow import keras
from tf_legacy import keras_removed

model = keras.models.load_model("model.h5")
classes = keras_removed.predict_classes(model, images, batch_size=64)
chances = model.predict(images)
