import os
import functools

table = {}
print next(iter(table.values())), table.keys() & set("a"), list(table.keys())
print ("a" if table else "b") in table, 1 + (2 in table), iter(table.keys()) in table
print next(os.walk("."))[1]
words = ["b", "a"]
words.sort(key=functools.cmp_to_key(lambda a, b: len(a) - len(b)))
print sorted(words, key=functools.cmp_to_key(compare), reverse=True), sorted(words, compare, key=len)


def name_of(function):
    try:
        return function.__name__, function.__self__
    except (KeyError, ValueError) as error:
        print error.args[0], error.args[0]
