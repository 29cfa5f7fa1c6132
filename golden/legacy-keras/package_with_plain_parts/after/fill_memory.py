from agents import memory
