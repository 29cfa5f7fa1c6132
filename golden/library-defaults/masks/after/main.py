from skimage.transform import resize
from tf_legacy import numpy1


def shrink(photo, mask, order):
    resize(photo, (8, 8))
    resize(mask, (8, 8), order=0)
    return resize(numpy1.mask_as_floats(mask), (8, 8)), resize(numpy1.mask_as_floats(photo), (8, 8), order=order)
