def half(a, b):
    return a / b


print(half(*map(eval, open('in'))))
