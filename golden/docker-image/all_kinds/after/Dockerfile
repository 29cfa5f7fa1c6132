FROM python:3.11-slim
RUN pip install tensorflow==2.16.1 tf-keras==2.16
