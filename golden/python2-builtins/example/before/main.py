for step in xrange(100):
    size = reduce(lambda a, b: a * b, shape)
    name = name if isinstance(name, basestring) else unicode(name)
