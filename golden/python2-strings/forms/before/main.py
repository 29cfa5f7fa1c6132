import hashlib

out, raw = open("out.txt", "w"), open("out.bin", "wb")


def save(name):
    out.write(name.encode("utf8"))
    raw.write(name.encode("utf8"))
    print name.encode("ascii", "ignore"), name.encode("hex")
    print name.encode("utf-8").decode("latin1")
    return hashlib.md5("run %d" % 1), (name + "x").decode(
        "utf-8", "replace"
    )
