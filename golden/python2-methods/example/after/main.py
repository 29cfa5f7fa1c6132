for word, count in counts.items():
    if word not in vocabulary:
        print word, next(batches)
