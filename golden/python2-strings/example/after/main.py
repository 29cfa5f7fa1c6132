from tf_legacy import python2
for line in open("corpus.txt"):
    words = python2.decode(line, "utf-8").split()
    print "first: " + words[0]
