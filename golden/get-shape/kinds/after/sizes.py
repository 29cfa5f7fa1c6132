def width_of(tensor):
    return int(tensor.shape[-1])
