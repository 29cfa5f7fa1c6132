from skimage.transform import resize


def shrink(photo, mask, order):
    resize(photo, (8, 8))
    resize(mask, (8, 8), order=0)
    return resize(mask, (8, 8)), resize(photo, (8, 8), order=order)
