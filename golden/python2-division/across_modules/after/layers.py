def hidden_size(inputs):
    return inputs // 3
