total = 0


def add(steps):
    """Counts on."""
    global total
    global count, total  # both are shared
    total = total + 1
    if steps:
        pass
    for _ in range(steps):
        count = total = total + 1


def in_time():
    squares = list(count * count for count in range(3))
    global count
    count += len(squares)


add(2)
in_time()
print(total + count)
