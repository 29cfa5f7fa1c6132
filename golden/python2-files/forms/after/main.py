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
from tf_legacy import python2
import io

print "Python 2"
pickle.dump({}, open("a.pkl", "wb"))
json.dump({}, open('a.json', 'w'))
rows = csv.reader(open("a.csv", "r", newline=""))
lines = open("a.txt", "r").readlines()
with gzip.open("a.gz", "rt") as file:
    words = [line.split("\t") for line in file]
with open("a.idx", "rb") as file:
    size = struct.unpack(">i", file.read(4))
with python2.TakingText(open("a.bin", "wb")) as file:
    file.write("header\n")
    file.write(struct.pack("i", 1))
sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 1)
commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
picture = io.BytesIO()
text = StringIO("a b")
Image.new("L", (1, 1)).save(picture, format="png")
