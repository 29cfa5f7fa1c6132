from keras.preprocessing.image import ImageDataGenerator

maker = ImageDataGenerator(width_shift_range=0.1)
