import sys
from tf_legacy import python2
from tf_legacy.python2 import cmp
from tf_legacy.python2 import round
import builtins
import io

print round(2.5), cmp(1, 2), chr(65), int("7"), python2.decode("a", "utf-8")
print isinstance(1, int), isinstance(sys.stdin, io.IOBase)
answer, age, count = input("?"), input("age"), int(input("count"))
exec(open("settings.py").read())
log = open("log.txt", "w")
apply(max, (1, 2))


def shadowing(range):
    return builtins.range(range)
