import os

table = {}
print table.itervalues().next(), table.viewkeys() & set("a"), list(table.iterkeys())
print table.has_key("a" if table else "b"), 1 + table.has_key(2), table.has_key(table.iterkeys())
print os.walk(".").next()[1]
words = ["b", "a"]
words.sort(lambda a, b: len(a) - len(b))
print sorted(words, cmp=compare, reverse=True), sorted(words, compare, key=len)


def name_of(function):
    try:
        return function.func_name, function.im_self
    except (KeyError, ValueError) as error:
        print error.message, error[0]
