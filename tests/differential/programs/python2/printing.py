# interpreter: TFCODEMOD_PY27_PYTHON
import sys
from StringIO import StringIO

print "a", 1, [2.5, "b"]
print
print "no end",
print "of line"
print("a", "tuple")
print("first"), "second"
print("open"),
print ("%d items") % 3
buffer = StringIO()
print >>buffer, "to", "a file"
print >>sys.stdout, repr(buffer.getvalue()), `1 + 1`
for line in ["x\n", "y\n"]:
	print line.strip()
