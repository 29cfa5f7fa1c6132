import random

order = range(len(examples))
random.shuffle(order)
for label, example in zip(labels, examples):
    print label, map(int, example.split())
