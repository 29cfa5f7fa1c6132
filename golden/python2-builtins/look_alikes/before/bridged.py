from six.moves import xrange

try:
    text_type = unicode
except NameError:
    text_type = str

for step in xrange(round(2.5)):
    pass
