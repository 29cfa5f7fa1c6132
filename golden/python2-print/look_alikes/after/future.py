from __future__ import print_function

for i in xrange(2):
    print("a", i)
