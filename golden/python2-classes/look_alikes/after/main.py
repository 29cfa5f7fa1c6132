print "Python 2"


class Both(object):
    def __next__(self):
        return 1

    def next(self):
        return self.__next__()


class Reader(object):
    def next(self, size):
        return size

    def __eq__(self, other):
        return False

    __hash__ = None
