# interpreter: TFCODEMOD_TF215_PYTHON
from arrays import show
from keras.layers import TextVectorization
from keras.preprocessing.text import Tokenizer
from keras.utils import pad_sequences

tokenizer = Tokenizer()
tokenizer.fit_on_texts(["a b b"])
show("rows", pad_sequences(tokenizer.texts_to_sequences(["b a", "a"])))
show("words", TextVectorization(vocabulary=["a", "b"])(["b a"]).numpy())
