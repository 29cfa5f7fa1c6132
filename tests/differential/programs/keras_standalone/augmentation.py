# pins: tensorflow==1.15.5 keras==2.2.4
from arrays import fixed, show
from keras.preprocessing.image import ImageDataGenerator

maker = ImageDataGenerator(rotation_range=20, width_shift_range=0.3, zoom_range=0.2)
show("batch", next(maker.flow(fixed("x", (2, 4, 6, 3)), seed=1)))
