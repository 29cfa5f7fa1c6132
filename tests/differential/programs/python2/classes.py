# interpreter: TFCODEMOD_PY27_PYTHON
import abc


class Countdown(object):
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def next(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left

    def __nonzero__(self):
        return self.left > 0

    def __div__(self, parts):
        return Countdown(self.left // parts)

    def __eq__(self, other):
        return self.left == other.left


class Base(object):
    __metaclass__ = abc.ABCMeta

    @abc.abstractmethod
    def build(self):
        pass


print list(Countdown(3)), Countdown(2).next(), bool(Countdown(0)), list(Countdown(5) / 2)
print len({Countdown(1)})
try:
    Base()
except TypeError:
    print "abstract"
