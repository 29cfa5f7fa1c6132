# pins: tensorflow==1.15.5 keras==2.2.4
from arrays import fixed, show
from keras.applications import mobilenetv2
from keras.applications.imagenet_utils import preprocess_input
from keras.applications.vgg16 import VGG16
from keras_applications.imagenet_utils import _obtain_input_shape

show("caffe", preprocess_input(fixed("x", (1, 2, 2, 3), 0, 255)))
show("scaled", mobilenetv2.preprocess_input(fixed("x", (1, 2, 2, 3), 0, 255)))
print(_obtain_input_shape(None, 224, 32, "channels_last", require_flatten=True))
print([layer.name for layer in VGG16(False, None, input_shape=(32, 32, 3)).layers][:3])
