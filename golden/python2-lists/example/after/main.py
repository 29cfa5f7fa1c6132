import random

order = list(range(len(examples)))
random.shuffle(order)
for label, example in zip(labels, examples):
    print label, list(map(int, example.split()))
