import random

random.seed(1)
print random.randint(0, 9)

try:
    pass
except ValueError as error:
    pass
print error
