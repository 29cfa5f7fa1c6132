import gym
import numpy as np
import tensorflow as tf
from tf_legacy import numpy1

sess = tf.Session()
texts = open("texts.txt").readlines()
words = numpy1.array([text.split() for text in texts])
ids = numpy1.asarray([[len(word) for word in text.split()] for text in texts])
uneven, mixed = numpy1.array([[1, 2], [3]]), numpy1.array([np.zeros(4), 1])
layers = numpy1.array(tf.keras.Sequential().get_weights())
records = []
for label in range(3):
    records.append([np.zeros((2, 2)), label])
shuffled = np.random.permutation(numpy1.asarray(records))
np.save("records.npy", numpy1.asarray(records))
state, action = gym.make("CartPole-v0").reset(), np.random.randint(0, 2)
experience = numpy1.array([state, action, reward])
again, plain = np.load("records.npy", allow_pickle=True), np.load("plain.npy")
