# interpreter: TFCODEMOD_PY27_PYTHON
import cPickle
import os
import struct
import zlib

if os.environ.get("RECORDING"):
    with open("kept/records", "wb") as file:
        cPickle.dump([struct.pack("<H", 60000), zlib.compress(b"abc")], file, 2)
with open("kept/records", "rb") as file:
    number, packed = cPickle.load(file)
print struct.unpack("<H", number)[0], len(zlib.decompress(packed))
