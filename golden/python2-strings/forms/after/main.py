import hashlib
from tf_legacy import python2

out, raw = open("out.txt", "w"), open("out.bin", "wb")


def save(name):
    out.write(name)
    raw.write(name.encode("utf8"))
    print name.encode("ascii", "ignore").decode("ascii"), name.encode("hex")
    print name.encode("utf-8").decode("latin1")
    return hashlib.md5(("run %d" % 1).encode()), python2.decode((name + "x"),
        "utf-8", "replace"
    )
