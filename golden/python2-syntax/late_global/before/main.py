total = 0
global total


def add(steps):
    """Counts on."""
    total = total + 1
    if steps:
        global total
    for _ in range(steps):
        global count, total  # both are shared
        count = total = total + 1


def in_time():
    squares = list(count * count for count in range(3))
    global count
    count += len(squares)


add(2)
in_time()
print(total + count)
