for word, count in counts.iteritems():
    if not vocabulary.has_key(word):
        print word, batches.next()
