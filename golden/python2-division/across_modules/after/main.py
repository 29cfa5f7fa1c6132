import layers

print layers.hidden_size(10)
