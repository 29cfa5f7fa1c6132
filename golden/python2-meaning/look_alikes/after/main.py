import random

random.seed(1)
print random.random()
x = [x for x in "ab"]
print x, [i for i in x], [i for i in x]
for i in x:
    print i


def limit(value, most=None):
    if most is not None and value > most:
        return most
