import pickle
import sys

with open("a.pkl", "rb") as file:
    if sys.version_info > (3, 0):
        data = pickle.load(file, encoding="latin1")
    else:
        data = pickle.load(file)
for line in open("a.txt", "rb"):
    print line.decode("utf-8").split()
