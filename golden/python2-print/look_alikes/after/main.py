print("a", "b")
print("end", end="")
printer = print
