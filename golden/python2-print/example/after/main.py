import sys

print("step", step, "loss %.3f" % loss)
print("saving", end=" ", file=sys.stderr)
