# interpreter: TFCODEMOD_PY27_PYTHON
import numpy as np

order = range(5)
np.random.RandomState(0).shuffle(order)
squares = map(lambda x: x * x, order)
pairs = zip(order, squares)
print order, squares[1:], len(pairs), list(pairs), list(pairs)
print filter(None, [0, 1, 2]), filter(str.isdigit, "a1b2"), range(2) + [5]
table = {1: 0.5, 2: 1.5, 3: 2.5}
print np.array(table.values()).sum(), table.keys()[-1], table.items()[0]
for key in table.keys():
    if key % 2:
        del table[key]
seen = []
map(seen.append, table)
print table, seen, np.array(map(float, "1 2".split())).tolist()
