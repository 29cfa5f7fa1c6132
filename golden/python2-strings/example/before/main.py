for line in open("corpus.txt"):
    words = line.decode("utf-8").split()
    print "first: " + words[0].encode("utf-8")
