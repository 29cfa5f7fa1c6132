import cPickle

with open("vocabulary.pkl", "rb") as file:
    vocabulary = cPickle.load(file, encoding="latin1")
