import abc

print "Python 2"


class Model(object):
    """A base."""

    __metaclass__ = abc.ABCMeta

    def __nonzero__(self):
        return False

    def __div__(self, other):
        return self

    def __eq__(self, other):
        return self is other

    def __unicode__(self):
        return u"model"


class Old:
    __metaclass__ = abc.ABCMeta
    size = 1

    def __cmp__(self, other):
        return 0
