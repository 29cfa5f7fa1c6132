import sys

print
print "a" "b", ("c",
                "d")
print ("%d items") % 3
print("one"), "two"
print("a", "tuple")
print("alone")
print("no end"),
print (1, 2), 3,
print >>sys.stderr
print >> sys.stdout, "no end",
print "ends a line\n",
for line in open("notes.txt"):
    print line,
if verbose: print "short"; print  # both
print "continued", \
    "below"
