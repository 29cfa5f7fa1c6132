class Vocabulary(object):
    def decode(self, ids=None):
        return ids


def show(tokenizer, vocabulary):
    print tokenizer.decode([1, 2]), tokenizer.encode("some text"), vocabulary.decode()
    print b"\xc3\xa9".decode("utf-8")
