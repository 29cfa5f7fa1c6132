def width_of(tensor):
    return int(tensor.get_shape()[-1])
