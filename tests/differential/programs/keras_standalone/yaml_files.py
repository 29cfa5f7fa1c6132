# pins: tensorflow==1.15.5 keras==2.2.4
import keras
import keras_probe
from arrays import RECORDING
from keras.layers import Conv1D, Flatten

model = keras.Sequential([Conv1D(2, 2, input_shape=(3, 2)), Flatten()])
if RECORDING:
    with open("kept/model.yaml", "w") as file:
        file.write(model.to_yaml())
    import yaml

    # Keras names no loader, which PyYAML 6 asks for.
    load = yaml.load
    yaml.load = lambda text, Loader=yaml.FullLoader: load(text, Loader)
with open("kept/model.yaml") as file:
    for text in file.read(), model.to_yaml():
        keras_probe.predict(keras_probe.fill(keras.models.model_from_yaml(text)))
