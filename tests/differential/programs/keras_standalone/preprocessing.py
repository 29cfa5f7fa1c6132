# pins: tensorflow==1.15.5 keras==2.2.4
import numpy as np
from arrays import fixed, show
from keras.preprocessing import image, sequence
from keras.preprocessing.text import Tokenizer, text_to_word_sequence
from keras_preprocessing.sequence import pad_sequences

tokenizer = Tokenizer(nb_words=4)
tokenizer.fit_on_texts(["the cat sat", "the cat", "the end"])
rows = tokenizer.texts_to_sequences(["the cat sat down", "cat"])
show("padded", [sequence.pad_sequences(rows, maxlen=3), pad_sequences(rows, padding="post")])
print(text_to_word_sequence(text="One, two"))
pictures = fixed("x", (2, 4, 5, 3))
show("moved", image.apply_affine_transform(pictures[0], theta=20, tx=1))
np.random.seed(1)
flow = image.ImageDataGenerator(rescale=2.0, horizontal_flip=True).flow(pictures, shuffle=False)
show("batch", flow.next())
