import socket

type long = int


def half[T: long](count: T):
    try:
        return t"{count / 2}"
    except ValueError, socket.timeout:
        return long
