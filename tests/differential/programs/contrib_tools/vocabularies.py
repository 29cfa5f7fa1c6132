import pickle

from arrays import RECORDING, show
from tensorflow.contrib import learn

TEXTS = ["the cat's HTTPServer sat, the end", "b a b a the well-known CamelCase caf\u00e9", ""]
NEW = ["the dog sat on a caf\u00e9 and b b b b"]
for minimum in (0, 1):
    processor = learn.preprocessing.VocabularyProcessor(6, min_frequency=minimum)
    show("fitted", list(processor.fit_transform(TEXTS)))
    print(len(processor.vocabulary_), processor.vocabulary_._mapping)
    if RECORDING:
        processor.save(f"kept/vocabulary{minimum}")
    learn.preprocessing.VocabularyProcessor.restore(f"kept/vocabulary{minimum}").save("again")
    restored = learn.preprocessing.VocabularyProcessor.restore("again")
    show("restored", list(restored.transform(NEW)))
    print(list(restored.reverse(restored.transform(NEW))))
with open("kept/vocabulary0", "rb") as file:
    show("unpickled", list(pickle.load(file).transform(NEW)))

letters = learn.preprocessing.VocabularyProcessor(3, tokenizer_fn=lambda texts: map(list, texts))
show("not fitted", list(letters.transform(["abcd", "db"])))

vocabulary = learn.preprocessing.CategoricalVocabulary("?")
for word, count in [("z", 2), ("a", 2), (7, 2), ("rare", 1), ("top", 9), ("mid", 5)]:
    vocabulary.add(word, count)
vocabulary.trim(1, 9)
print([vocabulary.reverse(index) for index in range(len(vocabulary))], vocabulary.get("new"))

as_bytes = learn.preprocessing.ByteProcessor(6)
rows = list(as_bytes.fit_transform(["caf\u00e9", b"abcdefgh"]))
show("bytes", rows)
print(list(as_bytes.reverse(rows)))
