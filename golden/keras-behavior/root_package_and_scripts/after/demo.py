from keras.models import load_model

import zoo
from tf_legacy_project import keras_standalone

keras_standalone.restore_2_2()

load_model("a.h5").predict_classes([[1, 2]])
