from agents import memory, network
