from keras.models import model_from_json

model = model_from_json(open("model.json").read())
