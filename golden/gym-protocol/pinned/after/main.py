import gym

env = gym.make("CartPole-v1")
state, reward, done, _ = env.step(0)
