rows = [1, 2, 3]
print(len(rows) / 2)
print(rows[: len(rows) / 2])
