# -*- coding: utf-8 -*-
# interpreter: TFCODEMOD_PY27_PYTHON
import csv
import gzip
import hashlib
import json
import struct

with open("table.csv", "wb") as file:
    csv.writer(file).writerows([["a", "two\nlines"], ["b", 2]])
print list(csv.reader(open("table.csv", "rb")))
with open("words.txt", "w") as file:
    file.write(u"caf\xe9 au lait\n".encode("utf-8"))
for line in open("words.txt", "rU"):
    words = line.decode("utf-8").split()
    print len(words[0]), "first: " + words[0].encode("utf-8")
with gzip.open("words.gz", "wb") as file:
    file.write("a b\n")
print [line.split(" ") for line in gzip.open("words.gz")]
with open("size.bin", "w") as file:
    file.write(struct.pack("<i", 200))
print struct.unpack("<i", open("size.bin").read())
with open("options.json", "wb") as file:
    json.dump({"size": 1}, file)
print open("options.json").read(), hashlib.md5("run %d" % 1).hexdigest()
