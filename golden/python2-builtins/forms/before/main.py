import sys

reload(sys)
sys.setdefaultencoding("utf-8")
print round(2.5), cmp(1, 2), unichr(65), long("7"), unicode("a", "utf-8")
print isinstance(1, (int, long)), isinstance(sys.stdin, file)
answer, age, count = raw_input("?"), input("age"), int(input("count"))
execfile("settings.py")
log = file("log.txt", "w")
apply(max, (1, 2))


def shadowing(range):
    return xrange(range)
