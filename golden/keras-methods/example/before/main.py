from tensorflow import keras

model = keras.models.load_model("model.h5")
classes = model.predict_classes(images, batch_size=64)
chances = model.predict_proba(images)
