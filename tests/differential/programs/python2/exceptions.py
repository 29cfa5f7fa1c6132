# interpreter: TFCODEMOD_PY27_PYTHON
import sys


def fail(number):
    if number <> 010:
        raise ValueError, "not eight: %d" % number
    raise KeyError, ("a", 1L)


for number in 7, 8:
    try:
        try:
            fail(number)
        except StandardError:
            kind, value, traceback = sys.exc_info()
            raise kind, value, traceback
    except ValueError, error:
        print error.message
    except KeyError, error:
        print error[1], len(error.args)
scope = {}
exec "answer = 6 * 7" in scope
print scope["answer"], isinstance(u"a", basestring), isinstance(2 ** 70, (int, long))
