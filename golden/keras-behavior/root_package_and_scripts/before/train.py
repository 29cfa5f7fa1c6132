from keras.callbacks import EarlyStopping

import zoo

zoo.build().fit_generator([], callbacks=[EarlyStopping()])
