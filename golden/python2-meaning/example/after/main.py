best = None
for loss in [run(size) for size in sizes]:
    if loss > best:
        best = loss
print best, size
