def batches(reader):
    for index in xrange(10):
        if reader.is_empty():
            raise StopIteration
        yield reader.read()
