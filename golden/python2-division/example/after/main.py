def split(rows, batch_size):
    print "half:", len(rows) // 2
    return rows[: batch_size // 2], 1.0 / len(rows)
