import gym

env = gym.make("CartPole-v1")
state = env.reset()
state, reward, done, _ = env.step(0)
