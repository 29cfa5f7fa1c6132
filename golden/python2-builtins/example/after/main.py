from functools import reduce
for step in range(100):
    size = reduce(lambda a, b: a * b, shape)
    name = name if isinstance(name, str) else str(name)
