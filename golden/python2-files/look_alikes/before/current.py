import pickle


def read(path: str):
    return pickle.load(open(path, "rb")), [line.split() for line in open(path, "rb")]
