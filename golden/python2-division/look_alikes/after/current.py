def half(n: int):
    return n / 2
