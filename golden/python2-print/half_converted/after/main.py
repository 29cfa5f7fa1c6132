from __future__ import print_function

print("epoch", 1)
print("loss", 0.5)
