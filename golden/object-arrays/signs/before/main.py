import gym
import numpy as np
import tensorflow as tf

sess = tf.Session()
texts = open("texts.txt").readlines()
words = np.array([text.split() for text in texts])
ids = np.asarray([[len(word) for word in text.split()] for text in texts])
uneven, mixed = np.array([[1, 2], [3]]), np.array([np.zeros(4), 1])
layers = np.array(tf.keras.Sequential().get_weights())
records = []
for label in range(3):
    records.append([np.zeros((2, 2)), label])
shuffled = np.random.permutation(records)
np.save("records.npy", records)
state, action = gym.make("CartPole-v0").reset(), np.random.randint(0, 2)
experience = np.array([state, action, reward])
again, plain = np.load("records.npy"), np.load("plain.npy")
