import abc

print "Python 2"


class Model(object, metaclass=abc.ABCMeta):
    """A base."""


    def __nonzero__(self):
        return False

    __bool__ = __nonzero__

    def __div__(self, other):
        return self

    __truediv__ = __div__

    def __eq__(self, other):
        return self is other

    __hash__ = object.__hash__

    def __unicode__(self):
        return u"model"

    __str__ = __unicode__


class Old(metaclass=abc.ABCMeta):
    size = 1

    def __cmp__(self, other):
        return 0
