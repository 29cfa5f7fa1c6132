FROM --platform=linux/amd64 nvidia/cuda:10.0-cudnn7-runtime AS base
# RUN pip install tensorflow==1.4
RUN pip install tensorflow-gpu Keras==2.2.4
FROM python:3.6-slim
