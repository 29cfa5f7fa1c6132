"""Records what TensorFlow and Keras compute."""
