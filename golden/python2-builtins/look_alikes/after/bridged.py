from six.moves import builtins, xrange

try:
    text_type = unicode
except NameError:
    text_type = str

print_ = getattr(builtins, "print", None)
if print_ is None:
    text_type = basestring

for step in xrange(round(2.5)):
    pass
