from reader import *
