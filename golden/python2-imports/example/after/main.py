from model import network
