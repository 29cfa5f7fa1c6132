# interpreter: TFCODEMOD_PY27_PYTHON
import os
import struct


class Log:
    def __init__(self, name):
        self.file = open(name, "wb")


def note(log, *parts):
    for part in parts:
        log.file.write(part)
    log.file.close()


note(Log("mixed"), "n=", struct.pack("B", 65))
out = open("first", "wb")
for name in "second", "third":
    out.write("before %s" % name)
    out.close()
    out = open(name, "wb")
out.close()
print [os.path.getsize(name) for name in ("mixed", "first", "second", "third")]
