services:
  train:
    image: tensorflow/tensorflow:1.13.1-py3
