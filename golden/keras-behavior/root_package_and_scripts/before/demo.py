from keras.models import load_model

import zoo

load_model("a.h5").predict_classes([[1, 2]])
