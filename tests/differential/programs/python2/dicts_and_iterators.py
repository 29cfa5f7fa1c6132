# interpreter: TFCODEMOD_PY27_PYTHON
from itertools import ifilter, imap, izip, izip_longest

table = {1: "a", 2: "b"}
print [(k, v) for k, v in table.iteritems()], list(table.itervalues()), table.iterkeys().next()
print table.has_key(1), not table.has_key(3), 1 + table.has_key(2), sorted(table.viewkeys() & {2})


def count():
    for number in xrange(5):
        if number == 3:
            raise StopIteration
        yield number


numbers = count()
print numbers.next(), list(numbers), reduce(lambda a, b: a + b, count())
print list(izip("ab", imap(abs, [-1, -2]))), list(ifilter(None, count())), list(izip_longest("a", "bc"))
