from keras_applications import get_submodules_from_kwargs, imagenet_utils


def scaled(images, **kwargs):
    backend = get_submodules_from_kwargs(kwargs)[0]
    return imagenet_utils.preprocess_input(images, mode="tf", backend=backend)
