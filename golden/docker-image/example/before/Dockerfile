FROM tensorflow/tensorflow:1.15.5-gpu-py3
COPY . /app
