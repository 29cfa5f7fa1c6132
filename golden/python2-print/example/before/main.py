import sys

print "step", step, "loss %.3f" % loss
print >>sys.stderr, "saving",
