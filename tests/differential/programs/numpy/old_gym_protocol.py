# pins: tensorflow==1.15.5 gym
import gym

env = gym.make("CartPole-v0")
env._max_episode_steps = 3
env.seed(7)
print(env.reset(), env.action_space.n)
for each in env, env, env, env.unwrapped:
    observation, reward, done, info = each.step(1)
    print(observation, reward, done, info)
