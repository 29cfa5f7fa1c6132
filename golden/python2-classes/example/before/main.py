class Batches(object):
    def __iter__(self):
        return self

    def next(self):
        print "reading"
        return self.reader.read()
