from six.moves import zip

print "pairs"
pairs = zip("a", "b")


class Table(object):
    def keys(self):
        return "a b"


names = Table().keys()
