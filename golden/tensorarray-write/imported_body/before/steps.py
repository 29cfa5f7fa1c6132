def body(i, array):
    array.write(i, i + 5)
    return i + 1, array
