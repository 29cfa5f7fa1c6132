import gzip
import os
import pathlib
import struct

import numpy as np
import tensorflow as tf
from arrays import show
from tensorflow.contrib.learn.python.learn.datasets import base, mnist
from tensorflow.examples.tutorials.mnist import input_data

os.mkdir("source")
pixels = np.random.RandomState(0)
for part, count in (("train", 9), ("t10k", 3)):
    with gzip.open(f"source/{part}-images-idx3-ubyte.gz", "wb") as file:
        file.write(struct.pack(">4I", 2051, count, 3, 2) + pixels.bytes(count * 6))
    with gzip.open(f"source/{part}-labels-idx1-ubyte.gz", "wb") as file:
        file.write(struct.pack(">2I", 2049, count) + bytes(range(count)))

url = pathlib.Path("source").resolve().as_uri() + "/"
digits = input_data.read_data_sets("copy", one_hot=True, validation_size=2, seed=3, source_url=url)
for size in (3, 3, 3, 5, 7):
    show("batch", digits.train.next_batch(size))
    print(digits.train.epochs_completed)
show("parts", [digits.validation.images, digits.test.labels])

tf.set_random_seed(5)
raw = mnist.read_data_sets("copy", dtype=tf.uint8, reshape=False, validation_size=0)
show("graph seed", raw.train.next_batch(2))
show("in order", [raw.test.next_batch(2, shuffle=False) for _ in range(2)])
fake = input_data.read_data_sets("unused", fake_data=True, one_hot=True).train
print(fake.num_examples, np.shape(fake.next_batch(2, True)[0]), fake.next_batch(2, True)[1])
try:
    input_data.read_data_sets("copy")
except ValueError as error:
    print(type(error).__name__)

pathlib.Path("table.csv").write_text("2,2,a\n0.5,1.5,1\n2.5,3.5,0\n")
show("csv", base.load_csv_with_header("table.csv", np.int64, np.float32))
pathlib.Path("table.csv").write_text("1,0.5,1.5\n0,2.5,3.5\n")
show("bare csv", base.load_csv_without_header("table.csv", np.int32, np.float64, 0))
