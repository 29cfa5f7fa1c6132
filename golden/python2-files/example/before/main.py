import cPickle

with open("vocabulary.pkl") as file:
    vocabulary = cPickle.load(file)
