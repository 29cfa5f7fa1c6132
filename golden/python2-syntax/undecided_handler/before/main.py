from socket import error

try:
    print(7 / 2)
except OSError, error:
    print(error)
except KeyError, TypeError:
    pass
