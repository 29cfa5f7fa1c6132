# interpreter: TFCODEMOD_PY27_PYTHON
def by_length(a, b):
    return cmp(len(a), len(b)) or cmp(b, a)


words = ["ccc", "a", "b", "dd"]
print sorted(words, cmp=by_length), sorted(words, by_length, reverse=True)
words.sort(lambda a, b: cmp(b, a))
print words, sorted(enumerate(words), key=lambda (index, word): (len(word), -index))


def area((width, height), (low, (x, y))=(0, (1, 2))):
    return width * height + low + x * y


print area((2, 3)), area.func_name
