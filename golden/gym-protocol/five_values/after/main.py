import gym

env = gym.make("CartPole-v1")
state, reward, ended, cut, _ = env.step(0)
