# interpreter: TFCODEMOD_PY27_PYTHON
import argparse
import numpy as np

parser = argparse.ArgumentParser()
parser.add_argument("--batch", type=int, default=7)
parser.add_argument("--rate", type=float, default=7.0)
options = parser.parse_args([])


class Net(object):
    def __init__(self, width):
        self.half = width / 2

    def padding(self, kernel):
        return (kernel - 1) / 2, self.half / 2, self.half / 2.0


print 7 / 2, -7 / 2, 7.0 / 2, options.batch / 2, options.rate / 2, int(-7 / 2)
print Net(11).padding(4)
counts = np.arange(5)
print (counts / 2).tolist(), (counts / 2.0).tolist(), (np.ones(2) / 2).tolist()
print np.divide(counts, 3).tolist(), counts.sum() / 3, counts.mean() / 3, counts.shape[0] / 2
total = 0
for number in [0.5, 1.25]:
    total += number
left = 9
left /= 2
print total / 2, left, len("abc") / 2
