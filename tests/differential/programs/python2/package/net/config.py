SIZE = 9 / 2
