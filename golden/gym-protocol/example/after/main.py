import gym
from tf_legacy import old_gym

env = old_gym.make("CartPole-v1")
state = env.reset()
state, reward, done, _ = env.step(0)
