import config
import string


def describe():
    return string.shout("size %d" % config.SIZE)
