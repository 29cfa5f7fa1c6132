# pins: tensorflow==1.15.5 keras==2.2.4
import keras.utils.np_utils as kutils
from arrays import show
from keras import objectives
from keras import backend as K
from keras.utils import conv_utils, np_utils
from keras.utils.data_utils import Sequence
from keras.utils.generic_utils import CustomObjectScope, get_custom_objects

show("labels", np_utils.to_categorical([0, 2], 3))
show("normalized", kutils.normalize([[3.0, 4.0]]))
print(conv_utils.conv_output_length(9, 3, "valid", 2), conv_utils.normalize_tuple(2, 2, "size"))
show("loss", K.eval(objectives.mean_squared_error(K.constant([[1, 2]]), K.constant([[0, 0]]))))
get_custom_objects()["rows"] = Sequence
with CustomObjectScope({}):
    print(get_custom_objects()["rows"].__name__)
