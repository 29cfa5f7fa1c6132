from keras.preprocessing.image import ImageDataGenerator
from tf_legacy import keras_behavior

keras_behavior.transform_images_by_row()

maker = ImageDataGenerator(width_shift_range=0.1)
