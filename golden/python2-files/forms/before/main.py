import csv
import gzip
import json
import os
import pickle
import struct
import subprocess
import sys
from StringIO import StringIO

from PIL import Image

print "Python 2"
pickle.dump({}, open("a.pkl", "w"))
json.dump({}, open('a.json', 'wb'))
rows = csv.reader(open("a.csv", "rb"))
lines = open("a.txt", "rU").readlines()
with gzip.open("a.gz") as file:
    words = [line.split("\t") for line in file]
with open("a.idx") as file:
    size = struct.unpack(">i", file.read(4))
with open("a.bin", "wb") as file:
    file.write("header\n")
    file.write(struct.pack("i", 1))
sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 0)
commit = subprocess.check_output(["git", "rev-parse", "HEAD"]).strip()
picture = StringIO()
text = StringIO("a b")
Image.new("L", (1, 1)).save(picture, format="png")
