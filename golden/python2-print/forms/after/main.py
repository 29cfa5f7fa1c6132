import sys

print()
print("a" "b", ("c",
                "d"))
print(("%d items") % 3)
print("one", "two")
print(("a", "tuple"))
print("alone")
print("no end", end=" ")
print ((1, 2), 3, end=" ")
print(file=sys.stderr)
print("no end", end=" ", file=sys.stdout)
print("ends a line\n", end="")
for line in open("notes.txt"):
    print(line, end="")
if verbose: print("short"); print()  # both
print("continued", \
    "below")
