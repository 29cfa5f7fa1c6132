class Reader(object):
    def __next__(self):
        raise StopIteration()


def batches():
    for index in xrange(10):
        try:
            raise StopIteration
        except StopIteration:
            yield index
